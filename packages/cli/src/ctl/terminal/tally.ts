import { progressBar } from './format.ts';
import type { Output } from './output.ts';

const REDRAW_MS = 100;
const PIPE_LINE_MS = 2000;

/** Counts work as it is done: a bar on a terminal, a line every few seconds in a pipe. */
export class Tally {
  readonly #output: Output;
  readonly #verb: string;
  readonly #total: number;
  #done = 0;
  #shownAt = performance.now();

  constructor(output: Output, verb: string, total: number) {
    this.#output = output;
    this.#verb = verb;
    this.#total = total;
    this.#show();
  }

  add(): void {
    this.#done++;
    const intervalMs = this.#output.isTerminal ? REDRAW_MS : PIPE_LINE_MS;
    if (performance.now() - this.#shownAt >= intervalMs) this.#show();
  }

  #show(): void {
    const output = this.#output;
    this.#shownAt = performance.now();
    if (output.isTerminal) {
      output.live([`${this.#verb} ${progressBar(output.colors, this.#done, this.#total)}`]);
    } else if (this.#done > 0) {
      output.print(`${this.#verb} ${this.#done} of ${this.#total}`);
    }
  }
}
