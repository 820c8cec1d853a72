import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readIfPresent, writePrivateFile } from '../files.ts';
import { freePort } from '../free-port.ts';
import { failureOf, type Launched, launch, stopOrphan } from '../processes/launch.ts';
import { killFamily, signalFamily, stopFamily } from '../processes/signals.ts';
import type { ProcessIdentity } from '../processes/table.ts';
import type { ServerDefinition, ServerSettings } from './definition.ts';

const READY_TIMEOUT_MS = 300_000;
const READY_POLL_MS = 20;
const RETRY_FOR_MS = 15_000;
const RETRY_PAUSE_MS = 200;
const PASSWORD_BYTES = 24;

const PORT_TAKEN = /address already in use/i;
// Children of a killed Postgres take a moment to notice and leave.
const DATA_BUSY = /shared memory block .* is still in use/;

type CrashListener = (error: Error) => void;

/** One private server. Its URL stays the same through stop(), kill() and start(). */
export class EmbeddedServer {
  readonly #definition: ServerDefinition;
  readonly #settings: ServerSettings;
  readonly #onCrash: CrashListener | undefined;
  #run: Launched | undefined;
  #pid = 0;
  #lastStep: Promise<unknown> = Promise.resolve();

  static async create(
    definition: ServerDefinition,
    settings: Omit<ServerSettings, 'port' | 'password'>,
    options: { onCrash?: CrashListener; signal?: AbortSignal },
  ): Promise<EmbeddedServer> {
    const password = await loadPassword(settings.folder);
    const port = await freePort();
    const server = new EmbeddedServer(definition, { ...settings, password, port }, options.onCrash);
    await server.#start('any port', options.signal);
    return server;
  }

  private constructor(
    definition: ServerDefinition,
    settings: ServerSettings,
    onCrash?: CrashListener,
  ) {
    this.#definition = definition;
    this.#settings = settings;
    this.#onCrash = onCrash;
  }

  get url(): string {
    return this.#definition.url(this.#settings);
  }

  /** The process id from the latest start. */
  get pid(): number {
    return this.#pid;
  }

  /** Everything it stores. Remove this folder while it is down, and it starts empty. */
  get storeDir(): string {
    return this.#settings.storeDir;
  }

  /** Starts it again on the same port and data, unless it is running. */
  start(signal?: AbortSignal): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#run) await this.#start('same port', signal);
    });
  }

  stop(): Promise<void> {
    return this.#inTurn(() => this.#end(stopFamily));
  }

  /** Ends it and its children with SIGKILL, as a crash would. */
  kill(): Promise<void> {
    return this.#inTurn(() => this.#end(killFamily));
  }

  /** Freezes it and its children: connections stay open and nothing answers. */
  pause(): Promise<void> {
    return this.#signal('SIGSTOP');
  }

  resume(): Promise<void> {
    return this.#signal('SIGCONT');
  }

  #signal(signal: NodeJS.Signals): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#run) await signalFamily(this.#run.identity, signal);
    });
  }

  /** A stop() during a start() must stop what that start() leaves running. */
  #inTurn(step: () => Promise<void>): Promise<void> {
    const result = this.#lastStep.then(step);
    this.#lastStep = result.catch(() => undefined);
    return result;
  }

  async #end(how: (identity: ProcessIdentity) => Promise<void>): Promise<void> {
    const run = this.#run;
    if (!run) return;
    this.#run = undefined;
    await how(run.identity);
    await run.ended;
  }

  async #start(where: 'any port' | 'same port', signal: AbortSignal | undefined): Promise<void> {
    const { folder, password } = this.#settings;
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await stopOrphan(folder);
    await writePrivateFile(passwordFile(folder), `${password}\n`);

    const retryDeadline = AbortSignal.timeout(RETRY_FOR_MS);
    for (let attempt = 1; ; attempt++) {
      signal?.throwIfAborted();
      const run = await launch(folder, await this.#definition.prepare(this.#settings, signal));
      const problem = await waitUntilReady(run, this.#definition.readyLine, signal);
      if (problem === undefined) return this.#watch(run);

      const log = await run.readLog();
      const mayPass = PORT_TAKEN.test(log) || DATA_BUSY.test(log);
      if (!mayPass || (retryDeadline.aborted && attempt > 1)) {
        throw await failureOf(run, `${this.#definition.title} did not start (${problem})`);
      }
      if (where === 'any port') this.#settings.port = await freePort();
      await sleep(RETRY_PAUSE_MS, undefined, { signal });
    }
  }

  #watch(run: Launched): void {
    this.#run = run;
    this.#pid = run.identity.pid;
    void run.ended.then(async (ending) => {
      if (this.#run !== run) return;
      this.#run = undefined;
      const what = `${this.#definition.title} stopped unexpectedly (${ending})`;
      this.#onCrash?.(await failureOf(run, what));
    });
  }
}

/** Returns why it is not ready, in which case it is not running either. */
async function waitUntilReady(
  run: Launched,
  readyLine: RegExp,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  const deadline = AbortSignal.timeout(READY_TIMEOUT_MS);
  try {
    while (!deadline.aborted) {
      const ending = await Promise.race([run.ended, sleep(READY_POLL_MS, undefined, { signal })]);
      if (ending !== undefined) return ending;
      if (readyLine.test(await run.readLog())) return undefined;
    }
  } catch (error) {
    await stopFamily(run.identity);
    throw error;
  }
  await stopFamily(run.identity);
  return `not ready after ${READY_TIMEOUT_MS / 1000} s`;
}

function passwordFile(folder: string): string {
  return join(folder, 'password');
}

async function loadPassword(folder: string): Promise<string> {
  const stored = (await readIfPresent(passwordFile(folder)))?.trim() ?? '';
  const isWhole = /^[0-9a-f]+$/.test(stored) && stored.length === PASSWORD_BYTES * 2;
  return isWhole ? stored : randomBytes(PASSWORD_BYTES).toString('hex');
}
