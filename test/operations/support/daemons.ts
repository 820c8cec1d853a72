import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Program } from '@tidemark/embedded';
import { expect } from 'vitest';
import { type Started, whileRunning } from '../../support/processes.ts';

/** Servers that a test configures itself, and their folders. */
export class Daemons {
  readonly #cleanUps: (() => unknown)[] = [];

  async folder() {
    const folder = await mkdtemp(join(tmpdir(), 'tidemark-operations-'));
    // Under root, nginx's workers and Postgres run as other users.
    await chmod(folder, 0o755);
    this.onStop(() => rm(folder, { recursive: true, force: true }));
    return folder;
  }

  async start(program: Program, args: string[], cwd: string, readyLine: RegExp): Promise<Started> {
    const child = spawn(program.path, args, { cwd, env: { ...process.env, ...program.env } });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        output += text;
      });
    }
    const finished = once(child, 'close').then(([code]) => ({ code, stdout: output, stderr: '' }));
    const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
      child.kill(signal);
      return finished;
    };
    const started = { child, output: () => output, finished, stop };
    // Killing nginx's master would leave its workers running.
    this.onStop(() => stop(program.path.endsWith('nginx') ? 'SIGTERM' : 'SIGKILL'));
    await whileRunning(started, () => expect(output).toMatch(readyLine));
    return started;
  }

  onStop(cleanUp: () => unknown) {
    this.#cleanUps.push(cleanUp);
  }

  async stop() {
    for (const cleanUp of this.#cleanUps.splice(0).reverse()) await cleanUp();
  }
}
