import { progressBar } from './format.ts';
import type { Output } from './output.ts';

const REDRAW_MS = 100;
const PIPE_LINE_MS = 2000;

/**
 * Counts work as it is done: a bar on a terminal, a line every few seconds in a pipe. Returns the
 * function that counts one more.
 */
export function startTally(output: Output, verb: string, total: number): () => void {
  const intervalMs = output.isTerminal ? REDRAW_MS : PIPE_LINE_MS;
  let done = 0;
  let shownAt = performance.now();
  const drawBar = (): void => output.live([`${verb} ${progressBar(output.colors, done, total)}`]);

  drawBar();
  return () => {
    done++;
    if (performance.now() - shownAt < intervalMs) return;
    shownAt = performance.now();
    if (output.isTerminal) drawBar();
    else output.print(`${verb} ${done} of ${total}`);
  };
}
