// Questions to the operating system's process table: /proc on Linux, ps elsewhere.
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { listPids, readProcess } from './proc.ts';

/** Identifies a process uniquely: a pid can be reused, but not with the same start time. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

interface ProcessEntry extends ProcessIdentity {
  parentPid: number;
}

async function readProcEntry(pid: number): Promise<ProcessEntry | undefined> {
  const found = await readProcess(pid);
  if (!found) return undefined;
  const bootId = await readFile('/proc/sys/kernel/random/boot_id', 'utf8');
  return { pid, parentPid: found.parentPid, started: `${bootId.trim()}/${found.startTicks}` };
}

async function listWithPs(): Promise<ProcessEntry[]> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,stat=,lstart='], {
    env: { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' },
  });
  return stdout
    .trim()
    .split('\n')
    .flatMap((line) => {
      const [pid, parentPid, state = '', ...started] = line.trim().split(/\s+/);
      if (state.startsWith('Z')) return [];
      return [{ pid: Number(pid), parentPid: Number(parentPid), started: started.join(' ') }];
    });
}

async function listProcesses(): Promise<ProcessEntry[]> {
  if (process.platform !== 'linux') return listWithPs();
  const entries = await Promise.all((await listPids()).map(readProcEntry));
  return entries.filter((entry) => entry !== undefined);
}

/** Undefined when no such process is running. */
export async function identify(pid: number): Promise<ProcessIdentity | undefined> {
  const entry =
    process.platform === 'linux'
      ? await readProcEntry(pid)
      : (await listWithPs()).find((listed) => listed.pid === pid);
  return entry && { pid, started: entry.started };
}

export async function identifySelf(): Promise<ProcessIdentity> {
  const self = await identify(process.pid);
  if (!self) throw new Error('Cannot find this process in the process table. Is /proc mounted?');
  return self;
}

export async function isRunning(identity: ProcessIdentity): Promise<boolean> {
  return (await identify(identity.pid))?.started === identity.started;
}

export async function childrenOf(pid: number): Promise<ProcessIdentity[]> {
  return (await listProcesses()).filter((entry) => entry.parentPid === pid);
}

export function formatIdentity({ pid, started }: ProcessIdentity): string {
  return `${pid} ${started}`;
}

/** Undefined for text that a crash cut short. */
export function parseIdentity(text: string | null): ProcessIdentity | undefined {
  const [, pid, started] = /^([1-9]\d*) (.+)$/.exec(text ?? '') ?? [];
  return pid && started ? { pid: Number(pid), started } : undefined;
}
