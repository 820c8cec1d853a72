export const UNICODE_MAP_FILE = 'unicode.mapping';
export const CODE_PAGE = 20127;

const FULL_WIDTH_ASCII = { first: 0xff01, last: 0xff5e };
const LETTER = '65';

/**
 * Without a map, ModSecurity keeps a character's low byte, so Arabic alef reads as a quote and
 * Cyrillic em as a tag. This makes them letters. Full-width forms stay the ASCII that they look like.
 */
export function renderUnicodeMap(): string {
  const pairs: string[] = [];
  for (let code = 0x100; code <= 0xffff; code++) {
    if (code >= FULL_WIDTH_ASCII.first && code <= FULL_WIDTH_ASCII.last) continue;
    pairs.push(`${code.toString(16).padStart(4, '0')}:${LETTER}`);
  }
  return `${CODE_PAGE} (US-ASCII)\n${pairs.join(' ')}\n`;
}
