import { DnsError, quote } from '../error.ts';
import { VALUE_CHARACTERS } from '../records/values.ts';
import { type Token, tokenise } from '../text/tokens.ts';
import { type Line, readLines } from './lines.ts';
import type { Report } from './report.ts';

/** A record, a directive or a lone comment: one line, or several within parentheses. */
export interface Entry {
  line: number;
  indented: boolean;
  /** Words and strings only. */
  tokens: Token[];
  comments: Token[];
}

interface OpenEntry extends Entry {
  depth: number;
  characters: number;
  broken: boolean;
}

const MOST_LINES = 1_000_000;
const CONTROL = /\p{Cc}/u;

function addToken(entry: OpenEntry, token: Token, line: Line): void {
  if (token.kind === 'comment') {
    entry.comments.push(token);
    return;
  }
  entry.characters += token.text.length + 1;
  if (entry.characters > VALUE_CHARACTERS) {
    entry.depth = 0;
    throw new DnsError('the record is too large for a DNS message, or a ")" is missing');
  }
  if (token.kind === 'open') {
    entry.depth += 1;
  } else if (token.kind === 'close') {
    if (entry.depth === 0) throw new DnsError('")" closes nothing');
    entry.depth -= 1;
  } else {
    if (line.lossy && token.text.includes('\ufffd')) {
      throw new DnsError('the line is not valid UTF-8 or UTF-16: save the file as UTF-8');
    }
    if (token.kind === 'word' && CONTROL.test(token.text)) {
      throw new DnsError(
        `${quote(token.text)} has a control character: the file must be plain text`,
      );
    }
    entry.tokens.push(token);
  }
}

function startEntry({ number, text }: Line): OpenEntry {
  const indented = /^\s/.test(text);
  return {
    line: number,
    indented,
    tokens: [],
    comments: [],
    depth: 0,
    characters: 0,
    broken: false,
  };
}

/** Yields the entries that are well formed and reports the others, until the report is full. */
export function* readEntries(bytes: Uint8Array, report: Report): Generator<Entry> {
  let unfinished: OpenEntry | null = null;
  for (const line of readLines(bytes)) {
    if (report.full) return;
    if (line.number > MOST_LINES) {
      report.problem(line.number, `a zone file has at most ${MOST_LINES} lines`);
      return;
    }
    const entry: OpenEntry = unfinished ?? startEntry(line);
    try {
      for (const token of tokenise(line.text)) addToken(entry, token, line);
    } catch (error) {
      if (!(error instanceof DnsError)) throw error;
      report.problem(line.number, error.message);
      entry.broken = true;
      // The rest of the line was not read, and may have closed the record.
      if (line.text.includes(')')) entry.depth = 0;
    }
    unfinished = entry.depth > 0 ? entry : null;
    if (!unfinished && !entry.broken) yield entry;
  }
  if (unfinished) report.problem(unfinished.line, '"(" is never closed');
}
