import { DnsError, quote } from '../error.ts';
import { quotedString } from '../text/escapes.ts';
import type { Fields } from './fields.ts';

export interface Format {
  /** Shown when a value is refused. */
  example: string;
  /** Returns the canonical spelling of each field. */
  read(fields: Fields): (string | number)[];
}

function readCaa(fields: Fields): (string | number)[] {
  const flags = fields.integer('flags field', 8);
  const tag = fields.word('tag');
  if (!/^[a-z0-9]{1,15}$/i.test(tag)) {
    throw new DnsError(`the tag ${quote(tag)} is not 1 to 15 letters or digits`);
  }
  fields.wireBytes += 1 + tag.length;
  return [flags, tag.toLowerCase(), quotedString(fields.bytes('value'))];
}

const singleName: Format = {
  example: 'host.example.com.',
  read: (fields) => [fields.name('target')],
};

/** Every type but TXT, whose value is plain text. */
export const FORMATS: ReadonlyMap<string, Format> = new Map(
  Object.entries<Format>({
    A: { example: '192.0.2.1', read: (fields) => [fields.ipv4()] },
    AAAA: { example: '2001:db8::1', read: (fields) => [fields.ipv6()] },
    CAA: { example: '0 issue "ca.example.net"', read: readCaa },
    CNAME: singleName,
    MX: {
      example: '10 mail.example.com.',
      read: (fields) => [fields.integer('preference', 16), fields.name('mail server')],
    },
    NS: singleName,
    PTR: singleName,
    SRV: {
      example: '10 5 5060 sip.example.com.',
      read: (fields) => [
        fields.integer('priority', 16),
        fields.integer('weight', 16),
        fields.integer('port', 16),
        fields.name('target'),
      ],
    },
  }),
);
