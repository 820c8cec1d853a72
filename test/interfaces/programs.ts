import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export function startProgram(command: string, args: string[], env = {}, cwd = ROOT) {
  const child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, ...env } });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const finished = once(child, 'close').then(([code]) => ({ code, output }));
  const stop = () => {
    child.kill();
    return finished;
  };
  return { output: () => output, finished, stop };
}

/** Starts a program that ends with the test, if not before. */
export function startInTest(...args: Parameters<typeof startProgram>) {
  const started = startProgram(...args);
  onTestFinished(async () => void (await started.stop()));
  return started;
}
