import { readdir, readFile, readlink } from 'node:fs/promises';

export interface LiveProcess {
  pid: number;
  parentPid: number;
  groupId: number;
  /** The kernel's short name for it, such as "nginx" or "nsd: main". */
  name: string;
}

/** Null for a process that has ended, also when nobody has reaped it. Linux only. */
export async function describeProcess(pid: number): Promise<LiveProcess | null> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
  const [, name, state, parentPid, groupId] = /^\d+ \((.*)\) (\S) (\d+) (\d+)/s.exec(stat) ?? [];
  if (name === undefined || state === 'Z') return null;
  return { pid, name, parentPid: Number(parentPid), groupId: Number(groupId) };
}

export async function listPids(): Promise<number[]> {
  return (await readdir('/proc')).map(Number).filter(Number.isInteger);
}

export async function listProcesses(): Promise<LiveProcess[]> {
  return describeProcesses(await listPids());
}

export async function describeProcesses(pids: number[]): Promise<LiveProcess[]> {
  const processes = await Promise.all(pids.map(describeProcess));
  return processes.filter((found) => found !== null);
}

/** What `ps` shows as its command line. Empty once it has ended. */
export function titleOf(pid: number): Promise<string> {
  return readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '');
}

export function workingFolderOf(pid: number): Promise<string | null> {
  return readlink(`/proc/${pid}/cwd`).catch(() => null);
}
