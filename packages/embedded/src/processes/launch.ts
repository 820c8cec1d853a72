// Runs one program at a time for a folder, so that it is never lost track of: it is on record
// before it starts, and it is told to stop when this process ends, however that happens.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readIfPresent, writePrivateFile } from '../files.ts';
import type { Account } from './accounts.ts';
import { FolderLockedError } from './lock.ts';
import { readLogFrom, rotateLog } from './log-file.ts';
import { stopFamily } from './signals.ts';
import {
  formatIdentity,
  identify,
  identifySelf,
  isRunning,
  type ProcessIdentity,
  parseIdentity,
} from './table.ts';

export interface Command {
  path: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
  input?: string;
  account?: Account;
  /** A folder that the program finds open, at INHERITED_FOLDER. */
  inheritedFolder?: string;
}

export interface Launched {
  identity: ProcessIdentity;
  /** Resolves to how it ended, as in "exit code 1" or "signal SIGKILL". */
  ended: Promise<string>;
  logFile: string;
  /** The end of what this run has logged. */
  readLog(): Promise<string>;
}

export const INHERITED_FOLDER = '/proc/self/fd/3';
export const CLEAN_EXIT = 'exit code 0';

const QUOTED_LOG_LINES = 15;

// Executes the program after a first line of input, and exits if the input closes before that.
const GATE_SCRIPT = 'read -r go && exec "$@"';
// Its input closes without a line only when this process has died.
const WATCHDOG_SCRIPT = 'read -r dismissed || { kill -s INT "$1"; kill -s CONT "$1"; }';

const recordFile = (folder: string): string => join(folder, 'process');

/** Stops the program that a dead process left running in this folder, and nothing else. */
export async function stopOrphan(folder: string): Promise<void> {
  const record = (await readIfPresent(recordFile(folder))) ?? '';
  const [program, owner] = record.split('\n').map(parseIdentity);
  if (program && (await isRunning(program))) {
    if (owner && (await isRunning(owner))) throw new FolderLockedError(folder, owner.pid);
    await stopFamily(program);
  }
  await rm(recordFile(folder), { force: true });
}

export async function launch(folder: string, command: Command): Promise<Launched> {
  const logFile = join(folder, 'server.log');
  const logStart = await rotateLog(logFile);
  const { child, ended } = await spawnGated(command, logFile);
  try {
    const identity = child.pid === undefined ? undefined : await identify(child.pid);
    if (!identity) throw new Error(`${command.path} ended before it began (${await ended}).`);
    const record = [identity, await identifySelf()].map(formatIdentity).join('\n');
    await writePrivateFile(recordFile(folder), record);
    await startWatchdog(identity.pid, ended);
    child.stdin?.write(`go\n${command.input ?? ''}`);
    return { identity, ended, logFile, readLog: () => readLogFrom(logFile, logStart) };
  } finally {
    child.stdin?.end();
  }
}

async function spawnGated(
  command: Command,
  logFile: string,
): Promise<{ child: ChildProcess; ended: Promise<string> }> {
  const inherited = command.inheritedFolder ? [await open(command.inheritedFolder)] : [];
  const log = await open(logFile, 'a', 0o600);
  try {
    const child = spawn('/bin/sh', ['-c', GATE_SCRIPT, 'sh', command.path, ...command.args], {
      cwd: command.cwd,
      // The caller's PG* variables must not steer a private server, and logs are read in English.
      env: { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC', ...command.env },
      // Its own process group: Ctrl-C reaches only us, and we stop things in order.
      detached: true,
      stdio: ['pipe', log.fd, log.fd, ...inherited.map((handle) => handle.fd)],
      ...command.account,
    });
    const ended = new Promise<string>((resolve) => {
      child.once('exit', (code, signal) => {
        resolve(signal ? `signal ${signal}` : `exit code ${code}`);
      });
    });
    await spawned(child);
    return { child, ended };
  } finally {
    await Promise.all([log, ...inherited].map((handle) => handle.close()));
  }
}

async function startWatchdog(pid: number, ended: Promise<string>): Promise<void> {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG_SCRIPT, 'tidemark-watchdog', String(pid)], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  await spawned(watchdog);
  void ended.then(() => watchdog.stdin.end('dismissed\n'));
}

async function spawned(child: ChildProcess): Promise<void> {
  // Input fails only once the child has ended, which its exit reports better.
  child.stdin?.on('error', () => undefined);
  await once(child, 'spawn');
}

/** An error that says what happened and quotes the last lines of the run's log. */
export async function failureOf(run: Launched, what: string): Promise<Error> {
  const log = await run.readLog().catch(() => '');
  const lines = log.trimEnd().split('\n').slice(-QUOTED_LOG_LINES);
  const tail = lines.map((line) => `  ${line}`).join('\n');
  return new Error(`${what}. The end of ${run.logFile}:\n${tail}`);
}
