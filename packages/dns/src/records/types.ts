import { DnsError, quote } from '../error.ts';
import { FORMATS } from './formats.ts';

const DNSSEC_CODES = {
  RRSIG: 46,
  NSEC: 47,
  DNSKEY: 48,
  NSEC3: 50,
  NSEC3PARAM: 51,
  CDS: 59,
  CDNSKEY: 60,
};
export const SUPPORTED_TYPES: string[] = [...FORMATS.keys(), 'TXT'].sort();
const CODES_WITHOUT_FORMAT = { SOA: 6, TXT: 16, ...DNSSEC_CODES };
const NAMES_BY_CODE = new Map<number, string>([
  ...[...FORMATS].map(([name, { code }]) => [code, name] as const),
  ...Object.entries(CODES_WITHOUT_FORMAT).map(([name, code]) => [code, name] as const),
]);
// Servers check the data of the types they know and refuse the whole zone over it, so the generic
// form is only for unassigned and private codes.
const OPAQUE_CODE_RANGES = [
  [70, 98],
  [110, 127],
  [266, 32767],
  [32770, 65534],
] as const;

export function isDnssecType(type: string): boolean {
  return Object.hasOwn(DNSSEC_CODES, type);
}

function genericCode(type: string): number | null {
  return /^TYPE\d{1,5}$/.test(type) ? Number(type.slice('TYPE'.length)) : null;
}

const CODES_BY_NAME = new Map([...NAMES_BY_CODE].map(([code, name]) => [name, code]));

/** The number of a normalised type, or of SOA. */
export function typeCodeOf(type: string): number {
  return CODES_BY_NAME.get(type) ?? Number(genericCode(type));
}

/** Upper case, with `TYPE1` as `A`. The type may still be one that is not supported. */
export function spellType(input: string): string {
  const type = /^[\w-]+$/.test(input) ? input.toUpperCase() : input;
  const code = genericCode(type);
  return code === null ? type : (NAMES_BY_CODE.get(code) ?? `TYPE${code}`);
}

export function normaliseType(input: string): string {
  if (SUPPORTED_TYPES.includes(input)) return input;
  const type = spellType(input);
  if (type === 'TXT' && input.toUpperCase() !== 'TXT') {
    throw new DnsError(`${quote(input)} is TXT: use that type, with the value as plain text`);
  }
  if (SUPPORTED_TYPES.includes(type)) return type;
  if (type === 'SOA') throw new DnsError('the SOA record cannot be set: Tidemark makes its own');
  if (type === 'SPF') throw new DnsError('the SPF record type is obsolete: use a TXT record');
  if (isDnssecType(type))
    throw new DnsError(`${type} cannot be set: Tidemark makes its own for a zone with dnssec=on`);
  const code = genericCode(type);
  if (code === null) {
    throw new DnsError(
      `${quote(input)} is not a supported record type (${SUPPORTED_TYPES.join(', ')})`,
    );
  }
  if (OPAQUE_CODE_RANGES.some(([first, last]) => code >= first && code <= last)) return type;
  throw new DnsError(`${type} is an assigned or reserved type that is not supported`);
}

/** A name with one of these is proxied, if its zone has an origin. */
export const HOST_TYPES: string[] = ['A', 'AAAA', 'CNAME'];
