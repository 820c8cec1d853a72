import { toASCII, toUnicode } from 'tr46';
import { APEX } from './names.ts';

export const PUNYCODE_PREFIX = 'xn--';

/** As people write it. A name that is not valid punycode stays as it is. */
export function unicodeName(name: string): string {
  if (!name.includes(PUNYCODE_PREFIX)) return name;
  const { domain, error } = toUnicode(name, { checkBidi: true, checkJoiners: true });
  return error ? name : domain;
}

/** Part of a name as it was typed: in any case, script and normal form, perhaps with the last dot. */
export function normaliseSearch(typed: string): string {
  return typed.normalize('NFKC').trim().toLowerCase().replaceAll('。', '.').replace(/\.$/, '');
}

/** The same as punycode. */
export function asciiSearch(typed: string): string {
  const text = normaliseSearch(typed);
  return toASCII(text) ?? text;
}

/** The same for a record's name, which is stored as punycode and relative to the zone. */
export function normaliseOwnerSearch(typed: string, zone: string): string {
  const ascii = asciiSearch(typed);
  if (ascii === zone) return APEX;
  return ascii.endsWith(`.${zone}`) ? ascii.slice(0, -zone.length - 1) : ascii;
}
