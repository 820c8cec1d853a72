import { join, resolve } from 'node:path';
import type { ProgramName } from '../programs/catalog.ts';
import { type FindOptions, findPrograms, type Program } from '../programs/find.ts';
import { describeMachine, isDebianLike } from '../programs/machine.ts';
import type { ServerName } from './definition.ts';
import { nats } from './nats.ts';
import { postgres } from './postgres.ts';
import { findPostgres } from './postgres-program.ts';
import { redis } from './redis.ts';
import { type RunningServer, startServer } from './server.ts';

export interface EmbeddedServersOptions extends FindOptions {
  dataDir: string;
  /** Default: all three. */
  only?: readonly ServerName[];
  /** False skips flushing to disk: quicker, and safe against everything but the machine's crash. */
  durable?: boolean;
  /** Called when a server ends without stop(). The error quotes its log. */
  onCrash?: (error: Error, server: ServerName) => void;
}

export type EmbeddedServers = Partial<Record<ServerName, RunningServer>> & {
  stop(): Promise<void>;
};

export const ALL: readonly ServerName[] = ['postgres', 'redis', 'nats'];
export const DEFINITIONS = { postgres, redis, nats };
const PROGRAMS = {
  postgres: 'postgres',
  redis: 'redis-server',
  nats: 'nats-server',
} as const satisfies Record<ServerName, ProgramName>;

/** Starts private servers under dataDir. If one fails, or `signal` aborts, none is left running. */
export async function startEmbeddedServers(
  options: EmbeddedServersOptions,
): Promise<EmbeddedServers> {
  const dataDir = resolve(options.dataDir);
  const programs = await findServerPrograms(options.only ?? ALL, options, dataDir);
  const servers: Partial<Record<ServerName, RunningServer>> = {};
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);

  async function start(name: ServerName, program: Program): Promise<void> {
    options.onProgress?.(`Starting ${DEFINITIONS[name].title}`);
    const settings = { program, ...foldersOf(dataDir, name), durable: options.durable ?? true };
    const onCrash = (error: Error): void => options.onCrash?.(error, name);
    servers[name] = await startServer(DEFINITIONS[name], settings, { onCrash, signal });
  }

  async function stop(): Promise<void> {
    await Promise.all(Object.values(servers).map((server) => server.stop()));
  }

  const starts = [...programs].map(([name, program]) => start(name, program));
  await Promise.all(starts.map((started) => started.catch((error) => failure.abort(error))));
  if (signal.aborted) {
    await stop();
    throw signal.reason;
  }
  return { ...servers, stop };
}

function foldersOf(dataDir: string, name: ServerName): { folder: string; storeDir: string } {
  return { folder: join(dataDir, name), storeDir: join(dataDir, name, 'data') };
}

export async function findServerPrograms(
  names: readonly ServerName[],
  findOptions: FindOptions,
  dataDir?: string,
): Promise<Map<ServerName, Program>> {
  const options = { ...findOptions, machine: findOptions.machine ?? (await describeMachine()) };
  // Asking for them together makes one command name all that are missing. Where Postgres can be
  // unpacked, findPostgres chooses the place.
  const together = isDebianLike(options.machine)
    ? names.filter((name) => name !== 'postgres')
    : names;
  const found = await findPrograms(
    together.map((name) => PROGRAMS[name]),
    options,
  );

  const programs = new Map(together.map((name) => [name, found[PROGRAMS[name]]]));
  if (names.includes('postgres')) {
    const storeDir = dataDir && foldersOf(dataDir, 'postgres').storeDir;
    programs.set('postgres', await findPostgres(options, storeDir));
  }
  return programs;
}
