import { printable } from '@tidemark/contracts';
import type { createLogUpdate } from 'log-update';
import picocolors from 'picocolors';

export type Colors = ReturnType<typeof picocolors.createColors>;
type Color = 'green' | 'yellow' | 'red';

// It is slow to load, and of no use in a pipe.
const logUpdate = process.stdout.isTTY || process.stderr.isTTY ? await import('log-update') : null;

/** A command's output. Sentences are escaped here; callers pass other lines through `printable`. */
export class Output {
  readonly json: boolean;
  /** Whether a person is watching, so that lines can be redrawn. */
  readonly isTerminal: boolean;
  readonly colors: Colors;
  readonly #stream: NodeJS.WriteStream;
  readonly #live: ReturnType<typeof createLogUpdate> | undefined;
  #isLive = false;
  #document: object | null = null;

  constructor({ json = false }: { json?: boolean } = {}) {
    this.json = json;
    this.#stream = json ? process.stderr : process.stdout;
    this.isTerminal = this.#stream.isTTY === true && process.env.TERM !== 'dumb';
    const isColored = this.isTerminal && process.stderr.isTTY === true && !process.env.NO_COLOR;
    this.colors = picocolors.createColors(isColored);
    this.#live = logUpdate?.createLogUpdate(this.#stream, { showCursor: true });
  }

  get size(): { columns: number; rows: number } {
    return { columns: this.#stream.columns || 80, rows: this.#stream.rows || 24 };
  }

  /** Progress and results: standard output, unless that is kept for JSON. */
  print(lines: string | string[]): void {
    this.#write(this.#stream, lines);
  }

  /** Warnings, failures and the previews shown before a prompt: always standard error. */
  warn(lines: string | string[]): void {
    this.#write(process.stderr, lines);
  }

  printSentence(text: string, color?: Color): void {
    this.print(this.#paint(text, color));
  }

  warnSentence(text: string, color?: Color): void {
    this.warn(this.#paint(text, color));
  }

  /** A result that one sentence tells. */
  done(document: object, sentence: string): void {
    this.result(document, () => printable(sentence));
  }

  /** A command's whole result: the document with --json, the lines without. */
  result(document: object, lines: () => string | string[]): void {
    if (this.json) this.addToDocument(document);
    else this.print(lines());
  }

  /** A secret goes alone to standard output, so that `$(…)` captures just that. */
  secret(issued: { token: string }, introduction: string, lines = [issued.token]): void {
    this.warnSentence(`${introduction} The token is shown only this once:`);
    this.result(issued, () => lines.map(printable));
  }

  addToDocument(fields: object): void {
    this.#document = { ...this.#document, ...fields };
  }

  /** Replaces the lines that were last shown this way. In a pipe it does nothing. */
  live(lines: string[]): void {
    if (!this.isTerminal || this.#stream.columns === 0) return;
    this.#isLive = true;
    this.#live?.(lines.join('\n'));
  }

  clearLive(): void {
    if (this.#isLive) this.#live?.clear();
    this.#isLive = false;
  }

  finish(): void {
    this.clearLive();
    if (this.json && this.#document !== null) writeJson(this.#document, 2);
  }

  #paint(text: string, color?: Color): string {
    return color ? this.colors[color](printable(text)) : printable(text);
  }

  #write(stream: NodeJS.WriteStream, lines: string | string[]): void {
    const list = [lines].flat();
    if (list.length === 0) return;
    this.clearLive();
    stream.write(`${list.join('\n')}\n`);
  }
}

/** JSON leaves C1 and bidirectional controls bare; escaping them keeps the value the same. */
export function writeJson(document: object, indent?: number): void {
  const lines = JSON.stringify(document, null, indent).split('\n');
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}
