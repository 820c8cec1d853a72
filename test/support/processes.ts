import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export type CommandName = 'tidemark' | 'openwaf-cloud';

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Started {
  child: ChildProcess;
  /** Standard output and standard error so far. */
  output(): string;
  finished: Promise<Finished>;
  stop(signal?: NodeJS.Signals): Promise<Finished>;
}

/** Starts some build of `tidemark`. `startCommand` is the one for this checkout. */
export type Launch = (args: string[], env?: NodeJS.ProcessEnv) => Started;

/** Retries until the assertions in `check` hold. Only a hang reaches the deadline. */
export async function eventually<T>(check: () => T | Promise<T>, timeoutMs = 60_000): Promise<T> {
  // Not vi.waitFor, which the benchmark could not use.
  const deadlineMs = performance.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadlineMs) throw error;
      await sleep(25);
    }
  }
}

/** Starts the built command, cut off from whatever Tidemark settings the developer has. */
export function startCommand(
  args: string[],
  env: NodeJS.ProcessEnv = {},
  name: CommandName = 'tidemark',
): Started {
  return launcherOf(fileURLToPath(new URL('../..', import.meta.url)), name)(args, env);
}

/** Starts the command that a checkout has built, which may be an earlier release's. */
export function launcherOf(checkout: string, name: CommandName = 'tidemark'): Launch {
  return (args, env) =>
    // Loading a machine's extra CAs can double the time that Node takes to start.
    startProgram(process.execPath, [join(checkout, 'dist', `${name}.js`), ...args], {
      NODE_EXTRA_CA_CERTS: undefined,
      ...env,
    });
}

/** The same for any program, such as an installed copy of the command. */
export function startProgram(
  file: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
  cwd?: string,
): Started {
  const isOurs = (key: string) => /^(TIDEMARK|OPENWAF)_/.test(key) && key !== 'TIDEMARK_CACHE_DIR';
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([key]) => !isOurs(key)));
  const child = spawn(file, args, {
    cwd,
    env: { ...inherited, TIDEMARK_DATA: '/nonexistent', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const streams = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      streams[stream] += text;
    });
  }
  const finished = once(child, 'close').then(([code]) => ({ code, ...streams }));
  return {
    child,
    output: () => streams.stdout + streams.stderr,
    finished,
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return finished;
    },
  };
}

export function runCommand(...args: Parameters<typeof startCommand>): Promise<Finished> {
  return startCommand(...args).finished;
}

/** Waits for `ready` to hold, and fails at once, with its output, if the command ends first. */
export async function whileRunning<T>(started: Started, ready: () => T | Promise<T>): Promise<T> {
  const hasEnded = () => (started.child.exitCode ?? started.child.signalCode) !== null;
  const result = await eventually(() => (hasEnded() ? undefined : ready()), 120_000);
  if (hasEnded()) throw new Error(`The command ended early:\n${(await started.finished).stderr}`);
  return result;
}
