import { DnsError, quote } from '../error.ts';
import { FORMATS } from './formats.ts';

const SUPPORTED = [...FORMATS.keys(), 'TXT'].sort();

export function normaliseType(input: string): string {
  const type = input.replace(/[a-z]/g, (letter) => letter.toUpperCase());
  if (SUPPORTED.includes(type)) return type;
  if (type === 'SOA') throw new DnsError('the SOA record cannot be set: each edge makes its own');
  throw new DnsError(`${quote(input)} is not a supported record type (${SUPPORTED.join(', ')})`);
}
