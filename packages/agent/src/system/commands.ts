import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { hasCode } from './errors.ts';

const KEPT_OUTPUT_LENGTH = 800;
const OUTPUT_GRACE_MS = 200;
const SECRET_VARIABLE = /^(TIDEMARK|OPENWAF)_.*TOKEN/;

export type Variables = Record<string, string | undefined>;

export interface Invocation {
  /** The first words of a failure's message, such as "the check command". */
  label: string;
  program: string;
  args: string[];
  env?: Variables;
  cwd?: string;
  timeoutMs: number;
}

export type CommandResult = { ok: true; output?: string } | { ok: false; reason: string };

export function childEnvironment(extra: Variables = {}): Variables {
  const inherited = Object.entries({ ...process.env, ...extra });
  return Object.fromEntries(inherited.filter(([name]) => !SECRET_VARIABLE.test(name)));
}

/** A negative id names a process group. One that has already gone is no error. */
export function signalProcess(id: number, signal: NodeJS.Signals): void {
  try {
    process.kill(id, signal);
  } catch (error) {
    if (!hasCode(error, 'ESRCH', 'EPERM')) throw error;
  }
}

/** An operator's shell command. Values reach it as `$1`, `$2`…, never as part of its text. */
export function shell(command: string, ...values: string[]): Pick<Invocation, 'program' | 'args'> {
  return { program: '/bin/sh', args: ['-c', command, 'tidemark-agent', ...values] };
}

/** Runs a program to its end. A time-out or an abort kills everything that it started. */
export async function runCommand(
  { label, program, args, env, cwd, timeoutMs }: Invocation,
  signal: AbortSignal,
): Promise<CommandResult> {
  signal.throwIfAborted();
  const child = spawn(program, args, {
    cwd,
    env: childEnvironment(env),
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT_LENGTH);
    });
  }

  let timedOut = false;
  const kill = (): void => {
    if (child.pid !== undefined) signalProcess(-child.pid, 'SIGKILL');
  };
  let timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, timeoutMs);
  signal.addEventListener('abort', kill);

  const failure = await new Promise<string | null>((resolve) => {
    child.on('error', (error) => resolve(`could not start (${error.message})`));
    child.on('exit', (code, killedBy) => {
      let ending = code === 0 ? null : `exited with ${code ?? killedBy}`;
      if (timedOut) ending = `did not finish within ${timeoutMs / 1000} s`;
      // A daemon that the command started keeps the pipes open, so their end cannot be awaited.
      clearTimeout(timer);
      timer = setTimeout(resolve, OUTPUT_GRACE_MS, ending);
      child.on('close', () => resolve(ending));
    });
  });
  clearTimeout(timer);
  signal.removeEventListener('abort', kill);
  for (const stream of [child.stdout, child.stderr]) {
    // Closing the pipe would kill such a daemon at its next write.
    if (stream instanceof Socket && !stream.destroyed) stream.unref();
  }
  signal.throwIfAborted();

  if (failure === null) return { ok: true, output };
  return { ok: false, reason: [`${label} ${failure}`, output.trim()].filter(Boolean).join(': ') };
}
