import { toASCII } from 'tr46';
import { DnsError, quote } from '../error.ts';
import { toLatin1 } from '../text/binary.ts';
import { decimalEscape, unescapeBytes } from '../text/escapes.ts';

/**
 * Typed names must look like host names, to catch typing errors; other characters need an escape. A
 * zone file may hold any ASCII, as name servers allow.
 */
export type NameSource = 'typed' | 'file';

export interface ParsedName {
  /** Canonical: dots inside a label are escaped, so labels can be joined and split on dots. */
  labels: string[];
  absolute: boolean;
}

export const HOST_LABEL = /^[a-z0-9_](?:[a-z0-9_-]*[a-z0-9_])?$/;
// Nearly every name is like this, and needs neither IDNA nor escapes.
const SIMPLE_NAME = /^(?:(?!xn--|-)[a-z0-9_-]{1,63}(?<!-)(?:\.|$))+$/;
export const CLASSLESS_REVERSE_LABEL = /^\d+\/\d+$/;
const NOT_ASCII = /\P{ASCII}/u;
const DOTS = /[.\u3002\uff0e\uff61]/;
export const LABEL_BYTES = 63;
export const NAME_BYTES = 255;
// Room for the longest name with every byte escaped. IDNA is slow on longer text.
const NAME_CHARACTERS = 1024;
const IDNA_OPTIONS = { checkBidi: true, checkJoiners: true };

function isPlain(label: string): boolean {
  return HOST_LABEL.test(label) || CLASSLESS_REVERSE_LABEL.test(label);
}

function byteLength(canonical: string): number {
  return canonical.includes('\\') ? canonical.replace(/\\\d{3}/g, '_').length : canonical.length;
}

/** The canonical form of a label: lower case, and escaped wherever it could not be typed. */
export function spellLabel(bytes: Uint8Array): string {
  const text = toLatin1(bytes).replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  if (isPlain(text) || text === '*') return text;
  return text.replace(/[^a-z0-9_-]|^-|-$/g, (character) => decimalEscape(character.charCodeAt(0)));
}

function toPunycode(label: string, name: string): string {
  const ascii = toASCII(label, IDNA_OPTIONS);
  if (ascii === null || !HOST_LABEL.test(ascii) || /^-|-$/.test(label)) {
    throw new DnsError(`${quote(name)} is not a valid international domain name`);
  }
  return ascii;
}

function readLabel(label: string, position: number, name: string, source: NameSource): string {
  if (label === '') throw new DnsError(`${quote(name)} has an empty label`);
  if (NOT_ASCII.test(label)) return toPunycode(label, name);
  const lower = label.toLowerCase();
  if (isPlain(lower) || (lower === '*' && position === 0)) return lower;
  if (source === 'typed') {
    const unescaped = lower.replace(/\\./gs, '_');
    const stray = /[^a-z0-9_-]/.exec(unescaped)?.[0];
    if (stray === '*') {
      throw new DnsError(`${quote(name)} has a "*" that is not the whole first label`);
    }
    if (stray) throw new DnsError(`${quote(name)} has ${quote(stray)}, which a name cannot hold`);
    if (!HOST_LABEL.test(unescaped)) {
      throw new DnsError(`${quote(name)} has a label that starts or ends with a hyphen`);
    }
  }
  return spellLabel(unescapeBytes(label));
}

function splitLabels(name: string): string[] {
  if (!name.includes('\\')) return name.split(DOTS);
  return name.replace(/\\./gs, (pair) => (pair === '\\.' ? '\\046' : pair)).split(DOTS);
}

export function parseName(name: string, source: NameSource): ParsedName {
  if (name === '') throw new DnsError('the name is empty');
  if (name === '.') return { labels: [], absolute: true };
  if (name.length > NAME_CHARACTERS) throw tooLong(name);
  const isSimple = SIMPLE_NAME.test(name);
  const written = isSimple ? name.split('.') : splitLabels(name);
  const absolute = written.at(-1) === '';
  if (absolute) written.pop();
  if (isSimple) return { labels: written, absolute };
  const labels = written.map((text, position) => {
    const label = readLabel(text, position, name, source);
    if (byteLength(label) > LABEL_BYTES) {
      throw new DnsError(`${quote(name)} has a label longer than ${LABEL_BYTES} characters`);
    }
    if (label.startsWith('xn--') && toPunycode(label, name) !== label) {
      throw new DnsError(`${quote(name)} is not valid punycode`);
    }
    return label;
  });
  return { labels, absolute };
}

function tooLong(name: string): DnsError {
  return new DnsError(`${quote(name)} is longer than ${NAME_BYTES - 2} characters in full`);
}

/** The size in a DNS message of a canonical full name with no trailing dot. The root is ''. */
export function nameWireBytes(fullName: string): number {
  return fullName === '' ? 1 : byteLength(fullName) + 2;
}

export function joinLabels(labels: string[]): string {
  // Only a first label is a wildcard; elsewhere an asterisk is a character like any other.
  const fullName = labels.join('.').replaceAll('.*', '.\\042');
  if (nameWireBytes(fullName) > NAME_BYTES) throw tooLong(fullName);
  return fullName;
}
