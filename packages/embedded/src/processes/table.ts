// Questions to the operating system's process table: /proc on Linux, ps elsewhere.
import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { hasCode, readIfPresent } from '../files.ts';

/** Names one process for good: a pid is reused, a pid with its start time is not. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

interface ProcessEntry extends ProcessIdentity {
  parentPid: number;
  /** A zombie has ended, and in a container whose init reaps nothing it stays listed for ever. */
  zombie: boolean;
}

// Positions in /proc/<pid>/stat, counted from the field after the command's name.
const STAT_FIELD = { state: 0, parentPid: 1, startTicks: 19 };

async function readProcEntry(pid: number): Promise<ProcessEntry | undefined> {
  const stat = await readIfPresent(`/proc/${pid}/stat`).catch((error: unknown) => {
    // With hidepid, other users' processes are unreadable. They are never ours.
    if (hasCode(error, 'EACCES', 'EPERM')) return undefined;
    throw error;
  });
  if (!stat) return undefined;
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const bootId = await readFile('/proc/sys/kernel/random/boot_id', 'utf8');
  return {
    pid,
    started: `${bootId.trim()}/${fields[STAT_FIELD.startTicks]}`,
    parentPid: Number(fields[STAT_FIELD.parentPid]),
    zombie: fields[STAT_FIELD.state] === 'Z',
  };
}

async function listWithPs(): Promise<ProcessEntry[]> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,stat=,lstart='], {
    env: { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' },
  });
  return stdout
    .trim()
    .split('\n')
    .map((line) => {
      const [pid, parentPid, state = '', ...started] = line.trim().split(/\s+/);
      return {
        pid: Number(pid),
        started: started.join(' '),
        parentPid: Number(parentPid),
        zombie: state.startsWith('Z'),
      };
    });
}

async function listProcesses(): Promise<ProcessEntry[]> {
  if (process.platform !== 'linux') return listWithPs();
  const pids = (await readdir('/proc')).map(Number).filter(Number.isInteger);
  const entries = await Promise.all(pids.map(readProcEntry));
  return entries.filter((entry) => entry !== undefined);
}

/** Undefined when no such process is running. */
export async function identify(pid: number): Promise<ProcessIdentity | undefined> {
  const entry =
    process.platform === 'linux'
      ? await readProcEntry(pid)
      : (await listWithPs()).find((listed) => listed.pid === pid);
  return entry && !entry.zombie ? { pid, started: entry.started } : undefined;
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
  return (await listProcesses()).filter((entry) => entry.parentPid === pid && !entry.zombie);
}

export function formatIdentity({ pid, started }: ProcessIdentity): string {
  return `${pid} ${started}`;
}

/** Undefined for text that a crash cut short. */
export function parseIdentity(text: string | undefined): ProcessIdentity | undefined {
  const [, pid, started] = /^([1-9]\d*) (.+)$/.exec(text ?? '') ?? [];
  return pid && started ? { pid: Number(pid), started } : undefined;
}
