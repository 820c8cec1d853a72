import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';

// Node has no pseudo-terminals of its own, so the command is told that its pipes are one.
const AS_TERMINAL =
  'data:text/javascript,for (const name of ["stdin", "stdout", "stderr"]) process[name].isTTY = true';

export interface RunOptions {
  env?: Record<string, string | undefined>;
  program?: 'tidemark' | 'openwaf-cloud';
  terminal?: boolean;
  input?: string | Uint8Array;
}

/** Starts the built command. A string is split at spaces; a list is passed as it is. */
export function start(args: string | string[], options: RunOptions = {}) {
  const { program = 'tidemark', terminal = false } = options;
  const bin = fileURLToPath(new URL(`../../dist/${program}.js`, import.meta.url));
  const words = typeof args === 'string' ? args.split(' ') : args;
  const child = spawn(
    process.execPath,
    [...(terminal ? ['--import', AS_TERMINAL] : []), bin, ...words],
    { env: { NO_COLOR: '1', TIDEMARK_DATA: `${bin}.no-data`, ...options.env } },
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  if (!terminal) child.stdin.end(options.input);

  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      seen[name] += text;
    });
  }
  const ended = once(child, 'close').then(([code]) => ({ code, ...seen }));
  const printed = (text: string) =>
    vi.waitFor(() => expect(seen.stdout + seen.stderr).toContain(text), { timeout: 60_000 });

  /** Waits for the question, lets something happen while it is open, and types the reply. */
  async function answer(reply: string, meanwhile?: () => Promise<unknown>) {
    await printed('(y/N)');
    await meanwhile?.();
    child.stdin.write(`${reply}\r`);
    return ended;
  }
  return { child, ended, printed, answer };
}
