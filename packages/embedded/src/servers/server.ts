import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readIfPresent, writePrivateFile } from '../files.ts';
import { freePort } from '../free-port.ts';
import { failureOf, type Launched, launch, stopOrphan } from '../processes/launch.ts';
import { stopFamily } from '../processes/signals.ts';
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

/** A port or a password that is given is kept. Otherwise any free port will do. */
type GivenSettings = Omit<ServerSettings, 'port' | 'password'> & Partial<ServerSettings>;

export interface ServerHooks {
  onCrash?: (error: Error) => void;
  signal?: AbortSignal;
}

/** One private server, from its start to its end. */
export interface RunningServer {
  url: string;
  settings: ServerSettings;
  run: Launched;
  /** An end that comes through this is no crash. By default the server may save its data first. */
  stop(how?: (identity: ProcessIdentity) => Promise<void>): Promise<void>;
}

export async function startServer(
  definition: ServerDefinition,
  given: GivenSettings,
  { onCrash, signal }: ServerHooks,
): Promise<RunningServer> {
  const { folder, password = await loadPassword(folder) } = given;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await stopOrphan(folder);
  await writePrivateFile(passwordFile(folder), `${password}\n`);

  const retryDeadline = AbortSignal.timeout(RETRY_FOR_MS);
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const settings = { ...given, password, port: given.port ?? (await freePort()) };
    const run = await launch(folder, await definition.prepare(settings, signal));
    const problem = await waitUntilReady(run, definition.readyLine, signal);
    if (problem === undefined) {
      const stop = watch(run, definition.title, onCrash);
      return { url: definition.url(settings), settings, run, stop };
    }

    const log = await run.readLog();
    const mayPass = PORT_TAKEN.test(log) || DATA_BUSY.test(log);
    if (!mayPass || (retryDeadline.aborted && attempt > 1)) {
      throw await failureOf(run, `${definition.title} did not start (${problem})`);
    }
    await sleep(RETRY_PAUSE_MS, undefined, { signal });
  }
}

/** Reports a crash. Returns the function that stops the server. */
function watch(
  run: Launched,
  title: string,
  onCrash: ServerHooks['onCrash'],
): RunningServer['stop'] {
  let stopping: Promise<void> | undefined;
  void run.ended.then(async (ending) => {
    if (!stopping) onCrash?.(await failureOf(run, `${title} stopped unexpectedly (${ending})`));
  });
  return async (how = stopFamily) => {
    stopping ??= how(run.identity);
    await stopping;
    await run.ended;
  };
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
