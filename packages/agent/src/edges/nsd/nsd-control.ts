import { listPids } from '@tidemark/embedded';
import { waitUntil } from '@tidemark/timing';
import { messageOf } from '../../system/errors.ts';
import { describeProcess, describeProcesses } from '../../system/processes.ts';
import { askLocalSocket } from '../../system/sockets.ts';

const END_OF_LIST = '\x04';
const FIRST_SERVER = 'nsd: server 1';
/** Once an upgrade has replaced its program, this fills each new process's name and hides its role. */
const AFTER_UPGRADE = 'nsd (deleted)';
const NAMES_PER_COMMAND = 500;

/** NSD names a zone's file as it was told the zone, so a slash is escaped in both. */
export function nsdNameOf(zone: string): string {
  return zone.replaceAll('/', '\\047');
}

/** Speaks `nsd-control`'s line protocol on NSD's local socket, which saves a process per command. */
export class NsdControl {
  readonly #socket: string;
  readonly #pattern: string;
  readonly #timeoutMs: number;

  constructor(socket: string, pattern: string, timeoutMs: number) {
    this.#socket = socket;
    this.#pattern = pattern;
    this.#timeoutMs = timeoutMs;
  }

  /** Zones that NSD already has stay as they are. */
  async addZones(names: string[]): Promise<void> {
    const lines = names.map((name) => `${nsdNameOf(name)} ${this.#pattern}`);
    const complaint = /^error pattern .*/m.exec(await this.#sendList('addzones', lines));
    if (complaint) throw new Error(`NSD: ${complaint[0]}`);
  }

  async deleteZones(names: string[]): Promise<void> {
    await this.#sendList('delzones', names.map(nsdNameOf));
  }

  /**
   * Asks for a reload, and returns when a new set of server processes has appeared. NSD forks such a
   * set for each reload, and begins one only after the set before the last has stopped answering.
   * Unless a zone is named, it looks at the file of every zone.
   */
  async reload(onlyZone: string | undefined, signal: AbortSignal): Promise<void> {
    const main = await describeProcess(Number(await this.#send('serverpid')));
    if (!main?.name.startsWith('nsd')) throw new Error("NSD's processes are not visible in /proc");
    const earlier = new Set(await listPids());
    const answer = await this.#send(onlyZone ? `reload ${nsdNameOf(onlyZone)}` : 'reload');
    if (!answer.startsWith('ok')) throw new Error(`NSD refused to reload: ${answer}`);

    const hasForked = async (): Promise<boolean> => {
      if (!(await describeProcess(main.pid))) throw new Error('NSD exited while it was reloading');
      const later = await describeProcesses((await listPids()).filter((pid) => !earlier.has(pid)));
      const names = later.filter(({ groupId }) => groupId === main.groupId).map(({ name }) => name);
      if (names.includes(FIRST_SERVER)) return true;
      if (!names.some((name) => name.startsWith(AFTER_UPGRADE))) return false;
      // Slower, since an old server first finishes with its TCP clients.
      const remaining = await describeProcesses([...earlier]);
      return !remaining.some(
        ({ parentPid, name }) => parentPid === main.pid && name !== 'nsd: xfrd',
      );
    };
    if (!(await waitUntil(hasForked, this.#timeoutMs, signal))) {
      throw new Error(`NSD did not reload within ${this.#timeoutMs / 1000} s`);
    }
  }

  /** Makes it read its keys and patterns again. */
  async reconfigure(): Promise<void> {
    const answer = await this.#send('reconfig');
    if (!/^ok/m.test(answer)) throw new Error(`NSD refused its configuration: ${answer}`);
  }

  async ping(): Promise<void> {
    await this.#send('serverpid');
  }

  async #sendList(command: string, lines: string[]): Promise<string> {
    let answers = '';
    for (let start = 0; start < lines.length; start += NAMES_PER_COMMAND) {
      const share = lines.slice(start, start + NAMES_PER_COMMAND);
      answers += await this.#send([command, ...share, END_OF_LIST].join('\n'));
    }
    return answers;
  }

  async #send(command: string): Promise<string> {
    try {
      const answer = await askLocalSocket(this.#socket, `NSDCT1 ${command}\n`, this.#timeoutMs);
      if (answer === '') throw new Error('the connection was closed');
      return answer;
    } catch (error) {
      throw new Error(`NSD's control socket does not answer: ${messageOf(error)}`);
    }
  }
}
