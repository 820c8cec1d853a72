import { DnsError, quote } from '../error.ts';
import { LARGEST_TTL_SECONDS } from '../records/render.ts';
import { spellType } from '../records/types.ts';
import type { Token } from '../text/tokens.ts';
import type { Entry } from './entries.ts';

const UNIT_SECONDS: Record<string, number> = { w: 604_800, d: 86_400, h: 3600, m: 60, s: 1, '': 1 };
const TTL = /^(?:\d+|(?:\d+[wdhms])+)$/;
const CLASS = /^(?:IN|CH|CHAOS|HS|CS|ANY|NONE|CLASS\d+)$/i;
// Windows DNS stamps the records that clients registered.
const AGE_STAMP = /^\[AGE:\d+\]$/i;

/** The part of a record before its value. What the line leaves out is null. */
export interface Head {
  owner: string | null;
  ttlSeconds: number | null;
  recordClass: string | null;
  type: string;
  value: Token[];
}

export function parseTtlSeconds(text: string): number {
  const lower = text.toLowerCase();
  if (!TTL.test(lower)) throw new DnsError(`${quote(text)} is not a TTL such as 3600 or 1h30m`);
  let seconds = 0;
  for (const [, count, unit = ''] of lower.matchAll(/(\d+)(\D?)/g)) {
    seconds += Number(count) * (UNIT_SECONDS[unit] ?? 1);
  }
  if (seconds > LARGEST_TTL_SECONDS) {
    throw new DnsError(`the TTL ${quote(text)} is over ${LARGEST_TTL_SECONDS} seconds`);
  }
  return seconds;
}

/** The upper-case name of the entry's directive, or null when it is none. */
export function directiveName({ tokens: [first] }: Entry): string | null {
  return first?.kind === 'word' && first.text.startsWith('$') ? first.text.toUpperCase() : null;
}

export function readHead({ tokens, indented }: Entry): Head {
  let owner: string | null = null;
  let ttlSeconds: number | null = null;
  let recordClass: string | null = null;
  for (const [position, { kind, text }] of tokens.entries()) {
    if (kind === 'string') throw new DnsError(`${quote(text)} is in quotes before the record type`);
    if (position === 0 && !indented) {
      owner = text;
    } else if (ttlSeconds === null && /^-?\d/.test(text)) {
      ttlSeconds = parseTtlSeconds(text);
    } else if (recordClass === null && CLASS.test(text)) {
      recordClass = text.toUpperCase();
    } else if (!AGE_STAMP.test(text)) {
      const value = tokens.slice(position + 1);
      return { owner, ttlSeconds, recordClass, type: spellType(text), value };
    }
  }
  const written = tokens.map((token) => token.text).join(' ');
  throw new DnsError(`${quote(written)} is not a record, which needs a type and a value`);
}
