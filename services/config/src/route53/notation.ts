import {
  DnsError,
  normaliseFullName,
  normaliseValue,
  quote,
  renderTxt,
  toTxtList,
} from '@tidemark/dns';

// Route 53 spells names and values as a zone file does, except that its escapes are octal and no name is relative.

const ESCAPE = /\\(?:(\d{1,3})|.)/gs;

function escapeIn(base: 8 | 10, byte: number): string {
  return `\\${byte.toString(base).padStart(3, '0')}`;
}

function toDecimalEscapes(text: string): string {
  return text.replace(ESCAPE, (whole, digits?: string) => {
    if (digits === undefined) return whole;
    if (/^[0-3][0-7]{2}$/.test(digits)) return escapeIn(10, Number.parseInt(digits, 8));
    throw new DnsError(
      `${quote(text)} has the escape ${whole}; it must be octal, from \\000 to \\377`,
    );
  });
}

function toOctalEscapes(text: string): string {
  return text.replace(ESCAPE, (whole, digits?: string) =>
    digits ? escapeIn(8, Number(digits)) : whole,
  );
}

/** Returns a full name, in our spelling. */
export function readName(name: string): string {
  // It would be listed under another name than the client looks for.
  if (/\P{ASCII}/u.test(name)) throw new DnsError(`${quote(name)} must be written in punycode`);
  return normaliseFullName(toDecimalEscapes(name));
}

/** Route 53 escapes all but letters, digits, hyphens and underscores. */
export function writeName(fullName: string): string {
  const name = toOctalEscapes(fullName.replaceAll('\\045', '-'));
  return `${name.replace(/[*/]/g, (mark) => escapeIn(8, mark.charCodeAt(0)))}.`;
}

export function readValue(type: string, text: string): string {
  const notation = toDecimalEscapes(text);
  return normaliseValue(type, type === 'TXT' ? toTxtList(notation) : notation, '');
}

export function writeValue(type: string, value: string): string {
  return toOctalEscapes(type === 'TXT' ? renderTxt(value) : value);
}
