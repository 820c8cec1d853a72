import { realpath } from 'node:fs/promises';
import type { LiveProcess } from '@tidemark/embedded';
import { waitUntil } from '@tidemark/timing';
import { signalProcess } from '../system/commands.ts';
import { listProcesses, workingFolderOf } from '../system/processes.ts';

const STOP_GRACE_MS = 5000;

/** The processes of the server that runs in a folder, whichever agent started it. */
export class ServerProcesses {
  readonly #name: string;
  readonly #folder: string;
  /** A worker that dropped its privileges may hide its folder, so it is found by its group. */
  readonly #groups = new Set<number>();

  /** `name` is how the names of its processes begin. */
  constructor(name: string, folder: string) {
    this.#name = name;
    this.#folder = folder;
  }

  addGroup(groupId: number): void {
    this.#groups.add(groupId);
  }

  /** The process that was started, unless the server is gone or has half died. */
  async findLeader(): Promise<LiveProcess | undefined> {
    return (await this.#find()).find(({ pid, groupId }) => pid === groupId);
  }

  /** A server reads its files by its working folder, so it is lost once that is deleted or moved. */
  async hasLostFolder(pid: number): Promise<boolean> {
    const workingFolder = await workingFolderOf(pid);
    return workingFolder !== null && workingFolder !== (await this.#realFolder());
  }

  async stop(): Promise<void> {
    const isGone = async (): Promise<boolean> => (await this.#find()).length === 0;
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      for (const { pid } of await this.#find()) signalProcess(pid, signal);
      if (await waitUntil(isGone, STOP_GRACE_MS)) break;
    }
    this.#groups.clear();
  }

  #realFolder(): Promise<string> {
    return realpath(this.#folder).catch(() => this.#folder);
  }

  async #find(): Promise<LiveProcess[]> {
    const folder = await this.#realFolder();
    const named = (await listProcesses()).filter(({ name }) => name.startsWith(this.#name));
    for (const { pid, groupId } of named) {
      const workingFolder = await workingFolderOf(pid);
      if (workingFolder === folder || workingFolder === `${folder} (deleted)`)
        this.addGroup(groupId);
    }
    return named.filter(({ groupId }) => this.#groups.has(groupId));
  }
}
