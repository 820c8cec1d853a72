import { DnsError, quote } from '../error.ts';

export interface Token {
  kind: 'word' | 'string' | 'open' | 'close' | 'comment';
  /** Escapes are still in place; a string's quotes and a comment's semicolon are not. */
  text: string;
  /** No space comes before it, as with the string in `alpn="h2"`. */
  attached: boolean;
}

// `\s` takes in the no-break spaces that come with text pasted from a web page.
const NOT_SPACE = /\S/g;
const WORD_END = /[\s"();\\]/g;
const STRING_END = /["\\]/g;

function find(pattern: RegExp, line: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(line) ? pattern.lastIndex - 1 : line.length;
}

function findUnescaped(pattern: RegExp, line: string, start: number): number {
  let index = find(pattern, line, start);
  while (line.charAt(index) === '\\') index = find(pattern, line, index + 2);
  return index;
}

/** Splits one line of zone-file notation. */
export function* tokenise(line: string): Generator<Token> {
  let end = 0;
  let start = find(NOT_SPACE, line, 0);
  while (start < line.length) {
    const character = line.charAt(start);
    const attached = start > 0 && start === end;
    if (character === ';') {
      end = line.length;
      yield { kind: 'comment', text: line.slice(start + 1), attached };
    } else if (character === '(' || character === ')') {
      end = start + 1;
      yield { kind: character === '(' ? 'open' : 'close', text: character, attached };
    } else if (character === '"') {
      end = findUnescaped(STRING_END, line, start + 1) + 1;
      const text = line.slice(start + 1, end - 1);
      if (end > line.length) throw new DnsError(`the closing quote is missing from ${quote(text)}`);
      yield { kind: 'string', text, attached };
    } else {
      end = findUnescaped(WORD_END, line, start);
      yield { kind: 'word', text: line.slice(start, end), attached };
    }
    start = find(NOT_SPACE, line, end);
  }
}
