import { printable } from '@tidemark/contracts';

const QUOTED_CHARACTERS = 80;

/** Bad input. The message names the cause; the caller adds the field or the line. */
export class DnsError extends Error {
  override name = 'DnsError';
}

/** Shows a user's text in a message: short, on one line, and valid Unicode. */
export function quote(text: string): string {
  const shown = text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text;
  return `"${printable(shown).replace(/\p{Surrogate}/gu, '\ufffd')}"`;
}
