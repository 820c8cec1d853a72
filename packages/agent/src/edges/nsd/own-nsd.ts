import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Program } from '@tidemark/embedded';
import { waitUntil } from '@tidemark/timing';
import { probeEndpoint } from '../../settings/endpoint.ts';
import type { NsdSettings } from '../../settings/servers.ts';
import { runCommand } from '../../system/commands.ts';
import { messageOf } from '../../system/errors.ts';
import { prepareFolder, readIfPresent, writeAtomically } from '../../system/files.ts';
import { OperatorFile } from '../operator-file.ts';
import { canEnter, chownToUser, letUserPass, unprivilegedUser } from '../server-user.ts';
import { servedSerial, UNUSED_NAME } from '../soa-probe.ts';
import { type ServerOptions, Supervisor } from '../supervisor.ts';
import { withoutWildcards } from './addresses.ts';
import { type NsdControl, nsdNameOf } from './nsd-control.ts';

export const OWN_CONTROL_SOCKET = 'control.sock';
const CONFIG_FILE = 'nsd.conf';
const INCLUDE_COPY = 'include_file';
const INCLUDE_LINE = `include: "${INCLUDE_COPY}"\n`;

export interface OwnNsdOptions extends ServerOptions {
  settings: NsdSettings;
  programs: Record<'nsd' | 'nsd-checkconf', Program>;
}

/** An NSD that the agent supervises. */
export class OwnNsd {
  readonly supervisor: Supervisor;
  readonly #include: OperatorFile;
  readonly #options: OwnNsdOptions;
  readonly #control: NsdControl;
  readonly #user: string | null;
  #pathError: string | null = null;
  #startError: string | null = null;

  constructor(options: OwnNsdOptions, control: NsdControl) {
    const { settings, programs, folder } = options;
    const command = { program: programs.nsd, args: ['-d', '-c', CONFIG_FILE] };
    this.supervisor = new Supervisor({ ...options, name: 'nsd', processName: 'nsd', ...command });
    this.#include = new OperatorFile('nsd.include_file', settings.include_file, folder, {
      isOptional: true,
    });
    this.#options = options;
    this.#control = control;
    this.#user = unprivilegedUser(settings.user);
  }

  get error(): string | null {
    return this.#pathError ?? this.#include.error ?? this.#startError;
  }

  /** Keeps a running NSD, also an earlier agent's, unless it needs other settings or is stuck. */
  async keepIfUsable(signal: AbortSignal): Promise<void> {
    const { folder, timeoutMs } = this.#options;
    // From 4.10 on, NSD opens zone files by their whole path.
    await letUserPass(dirname(folder), this.#user);
    await this.#include.read();
    await this.supervisor.adopt();
    // Earlier releases have that line only when there is a file.
    const written = (await readIfPresent(join(folder, CONFIG_FILE)))?.replace(INCLUDE_LINE, '');
    const isCurrent = `${written}${INCLUDE_LINE}` === this.#renderConfig();
    // A server that is only overloaded still answers most queries, and a restart would drop them.
    const isUpOrGone = async (): Promise<boolean> => !this.supervisor.pid || this.#answers();
    const isUsable = isCurrent && (await waitUntil(isUpOrGone, 2 * timeoutMs, signal));
    signal.throwIfAborted();
    // It goes on answering until its zones are ready and `start` replaces it.
    if (!isUsable) this.supervisor.detach();
    else if (this.supervisor.pid) await this.#loadInclude(signal);
  }

  async start(zones: string[], signal: AbortSignal): Promise<void> {
    const { folder, settings } = this.#options;
    await this.supervisor.stop();
    await writeAtomically(join(folder, CONFIG_FILE), this.#renderConfig());
    const run = join(folder, 'run');
    await rm(run, { recursive: true, force: true });
    await prepareFolder(run);
    const entries = zones.map((name) => `add ${nsdNameOf(name)} ${settings.pattern}\n`);
    const list = join(run, 'zone.list');
    await writeAtomically(list, `# NSD zone list\n# name pattern\n${entries.join('')}`);
    await chownToUser([run, list], this.#user);

    // An edit passes its test even if NSD could not start with it, as when it names a port that is taken.
    const startedPath = join(folder, `${INCLUDE_COPY}.started`);
    const startWith = async (text: string): Promise<void> => {
      await this.#writeInclude(text);
      await this.supervisor.start(() => this.#answers(), signal);
      await writeAtomically(startedPath, text, { mode: 0o600 });
    };
    this.#startError = null;
    await this.#include.use(startWith).catch(async (error) => {
      const earlier = settings.include_file ? await readIfPresent(startedPath) : null;
      if (earlier === null) throw error;
      await startWith(earlier);
      this.#startError = `nsd.include_file: NSD cannot start with it, so the text of its last start is in force: ${messageOf(error)}`;
    });
  }

  async followInclude(signal: AbortSignal): Promise<void> {
    await this.#include.read();
    if (this.#include.hasEdit) await this.#loadInclude(signal);
  }

  /** Older versions need no way through the folders above, so it is looked for only after a failure. */
  async explainLoad({ hasFailed }: { hasFailed: boolean }): Promise<void> {
    const zones = join(this.#options.folder, 'zones');
    const isClosed = hasFailed && !(await canEnter(zones, this.#user));
    this.#pathError = isClosed
      ? `state: NSD runs as ${this.#user}, who may not enter a folder above ${zones}`
      : null;
  }

  /** Gives the running server the file's text, or the last good one. */
  async #loadInclude(signal: AbortSignal): Promise<void> {
    const { folder, programs, timeoutMs } = this.#options;
    const { path: program, env } = programs['nsd-checkconf'];
    const test = { label: 'nsd-checkconf', program, env, args: [CONFIG_FILE], cwd: folder };
    const isEdit = this.#include.hasEdit;
    await this.#include.use(async (text) => {
      const loaded = (await readIfPresent(join(folder, INCLUDE_COPY))) ?? '';
      if (text === loaded && !isEdit) return;
      await this.#writeInclude(text);
      await writeAtomically(join(folder, CONFIG_FILE), this.#renderConfig());
      const result = await runCommand({ ...test, timeoutMs }, signal);
      if (!result.ok) throw new Error(result.reason);
      await this.#control.reconfigure();
      this.#startError = null;
    });
  }

  async #writeInclude(text: string): Promise<void> {
    const path = join(this.#options.folder, INCLUDE_COPY);
    await writeAtomically(path, text, { mode: 0o600 });
    await chownToUser([path], this.#user);
  }

  #answers(): Promise<boolean> {
    const server = probeEndpoint(this.#options.settings.listen);
    return Promise.all([this.#control.ping(), servedSerial(server, UNUSED_NAME)]).then(
      () => true,
      () => false,
    );
  }

  /** Every path is relative to its working folder, whose own may be long or hold any character. */
  #renderConfig(): string {
    const { listen, workers, pattern } = this.#options.settings;
    const addresses = withoutWildcards(listen).map(
      ({ host, port }) => `  ip-address: ${host}@${port}`,
    );
    return `server:
${addresses.join('\n')}
  username: "${this.#user ?? ''}"
  server-count: ${workers}
  zonesdir: ""
  database: ""
  pidfile: ""
  zonelistfile: "run/zone.list"
  xfrdfile: ""
  xfrdir: "run"
  hide-version: yes
remote-control:
  control-enable: yes
  control-interface: "/proc/self/cwd/${OWN_CONTROL_SOCKET}"
pattern:
  name: "${pattern}"
  zonefile: "zones/%s"
${INCLUDE_LINE}`;
  }
}
