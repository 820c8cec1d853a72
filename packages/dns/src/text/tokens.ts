import { DnsError, quote } from '../error.ts';

export interface Token {
  kind: 'word' | 'string' | 'open' | 'close' | 'comment';
  /** Escapes are still in place; a string's quotes and a comment's semicolon are not. */
  text: string;
  /** No space comes before it, as with the string in `alpn="h2"`. */
  attached: boolean;
}

// No-break and other wide spaces come with text pasted from a web page.
const SPACE = /\s/;
const WORD_END = /[\s"();]/;
const STRING_END = /"/;

function findUnescaped(line: string, start: number, end: RegExp): number {
  let index = start;
  while (index < line.length && !end.test(line.charAt(index))) {
    index += line.charAt(index) === '\\' ? 2 : 1;
  }
  return Math.min(index, line.length);
}

/** Splits one line of zone-file notation. */
export function* tokenise(line: string): Generator<Token> {
  let index = 0;
  while (index < line.length) {
    const character = line.charAt(index);
    if (SPACE.test(character)) {
      index += 1;
      continue;
    }
    const attached = index > 0 && !SPACE.test(line.charAt(index - 1));
    if (character === ';') {
      yield { kind: 'comment', text: line.slice(index + 1), attached };
      return;
    }
    if (character === '(' || character === ')') {
      yield { kind: character === '(' ? 'open' : 'close', text: character, attached };
      index += 1;
    } else if (character === '"') {
      const end = findUnescaped(line, index + 1, STRING_END);
      if (end === line.length) {
        throw new DnsError(`the closing quote is missing from ${quote(line.slice(index + 1))}`);
      }
      yield { kind: 'string', text: line.slice(index + 1, end), attached };
      index = end + 1;
    } else {
      const end = findUnescaped(line, index, WORD_END);
      yield { kind: 'word', text: line.slice(index, end), attached };
      index = end;
    }
  }
}
