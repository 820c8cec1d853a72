// Control characters, and the marks that reorder text for display.
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Makes text from a user or a node safe for one line of a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    if (character === '\n') return '\\n';
    if (character === '\t') return '\\t';
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

/** What is nearly always a slip in a TXT value, to follow its name. Null if there is none. */
export function findTxtSlip(value: string): string | null {
  if (/[\r\n]$/.test(value)) return 'ends in a line break';
  return /^\s*["“'‘].*["”'’]\s*$/s.test(value) ? 'is wrapped in quotes' : null;
}
