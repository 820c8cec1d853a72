// Reads Linux's /proc, for the embedded servers and for the agent.
import { readdir } from 'node:fs/promises';
import { hasCode, readIfPresent } from '../files.ts';

export interface LiveProcess {
  pid: number;
  parentPid: number;
  groupId: number;
  /** The kernel's short name for it, such as "nginx" or "nsd: main". */
  name: string;
  /** When it started, in clock ticks since boot. */
  startTicks: number;
  /** The processor time that it has used. */
  cpuMs: number;
  /** The size of its address space. */
  memoryBytes: number;
}

// Positions in /proc/<pid>/stat, counted from the field after the command's name.
const STAT_FIELD = {
  state: 0,
  parentPid: 1,
  groupId: 2,
  userTicks: 11,
  systemTicks: 12,
  startTicks: 19,
  memoryBytes: 20,
};
/** The same on every architecture that Node.js runs on. */
const TICK_MS = 10;

/** Null for a process that has ended. That includes a zombie, which a container may never reap. */
export async function readProcess(pid: number): Promise<LiveProcess | null> {
  const stat = await readIfPresent(`/proc/${pid}/stat`).catch((error: unknown) => {
    // With hidepid, other users' processes are unreadable. They are never ours.
    if (hasCode(error, 'EACCES', 'EPERM')) return null;
    throw error;
  });
  if (!stat) return null;
  const nameEnd = stat.lastIndexOf(')');
  const fields = stat.slice(nameEnd + 2).split(' ');
  if (fields[STAT_FIELD.state] === 'Z') return null;
  const cpuTicks = Number(fields[STAT_FIELD.userTicks]) + Number(fields[STAT_FIELD.systemTicks]);
  return {
    pid,
    name: stat.slice(stat.indexOf('(') + 1, nameEnd),
    parentPid: Number(fields[STAT_FIELD.parentPid]),
    groupId: Number(fields[STAT_FIELD.groupId]),
    startTicks: Number(fields[STAT_FIELD.startTicks]),
    cpuMs: cpuTicks * TICK_MS,
    memoryBytes: Number(fields[STAT_FIELD.memoryBytes]),
  };
}

export async function listPids(): Promise<number[]> {
  return (await readdir('/proc')).map(Number).filter(Number.isInteger);
}
