import { readFile, readlink } from 'node:fs/promises';
import { type LiveProcess, listPids, readProcess } from '@tidemark/embedded';

/** Null for a process that has ended or cannot be read. Linux only. */
export function describeProcess(pid: number): Promise<LiveProcess | null> {
  return readProcess(pid).catch(() => null);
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
