import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TidemarkClient } from '@tidemark/client';
import { lockDataFolder, type ServerName, startEmbeddedServers } from '@tidemark/embedded';
import {
  createLogger,
  type Logger,
  readSettings,
  requireUrl,
  type Settings,
} from '@tidemark/runtime';
import { CommandError } from '../exit.ts';
import { connectionPath, defaultDataDir, type LocalConnection } from '../local-connection.ts';
import { obtainCredentials, obtainSecretKey } from './credentials.ts';
import { listenError, type RunningServices, runServices } from './services.ts';
import { exitSoon, ignoreOutputErrors, shutdownSignal } from './shutdown.ts';
import { TerminalWarnings } from './terminal-warnings.ts';

const HOST = '127.0.0.1';
const DEFAULT_PORT = 7480;
const READY_CHECK_MS = 20;
const SLOW_START_MS = 5000;

export interface LocalFlags {
  data?: string;
  port?: number;
}

export interface LocalStack {
  dataDir: string;
  demoDir: string;
  logPath: string;
  logger: Logger;
  connection: LocalConnection;
  /** With the write token of the connection's organisation. */
  client: TidemarkClient;
  operator: TidemarkClient;
  /** Aborts on Ctrl-C, or when an embedded server dies. */
  signal: AbortSignal;
  /** Registers something to undo on the way out, before whatever was started earlier. */
  onStop(cleanUp: () => Promise<unknown>): void;
}

/** Runs the three services over embedded stores for as long as `use` does, then stops them all. */
export async function withLocalStack(
  flags: LocalFlags,
  use: (stack: LocalStack) => Promise<void>,
): Promise<void> {
  ignoreOutputErrors();
  const shutdown = shutdownSignal();
  const crash = new AbortController();
  const signal = AbortSignal.any([shutdown, crash.signal]);
  const cleanUps: (() => Promise<unknown>)[] = [];
  const onStop: LocalStack['onStop'] = (cleanUp) => cleanUps.unshift(cleanUp);
  try {
    await use(await start(flags, signal, onStop, (error) => crash.abort(error)));
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp().catch(console.error);
    exitSoon();
  }
  if (!shutdown.aborted) crash.signal.throwIfAborted();
}

async function start(
  flags: LocalFlags,
  signal: AbortSignal,
  onStop: LocalStack['onStop'],
  onCrash: (error: Error) => void,
): Promise<LocalStack> {
  const given = readSettings(process.env);
  const dataDir = flags.data === undefined ? defaultDataDir() : resolve(flags.data);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const lock = await lockDataFolder(dataDir);
  onStop(async () => lock.release());
  const removeConnection = (): Promise<void> => rm(connectionPath(dataDir), { force: true });
  await removeConnection();
  const port = await choosePort(flags.port ?? given.port);

  const onProgress = (line: string): void => console.error(line);
  const only = storesToEmbed(given);
  const servers = await startEmbeddedServers({ dataDir, only, signal, onCrash, onProgress });
  onStop(() => servers.stop());
  const settings = {
    ...given,
    host: HOST,
    port,
    showsAgentsNameservers: true,
    secretKeys: given.secretKeys.length > 0 ? given.secretKeys : [await obtainSecretKey(dataDir)],
    databaseUrl: given.databaseUrl ?? servers.postgres?.url,
    redisUrl: given.redisUrl ?? servers.redis?.url,
    natsUrl: given.natsUrl ?? servers.nats?.url,
  };

  const logPath = join(dataDir, 'tidemark.log');
  if (existsSync(logPath)) await rename(logPath, `${logPath}.1`);
  const warnings = new TerminalWarnings(signal);
  const logger = createLogger(settings.logLevel, logPath, (line) => warnings.add(line));
  const services = await runServices(['config', 'poll-gateway', 'propagation'], settings, logger);
  onStop(() => services.stop());
  await untilReady(services, warnings, logPath, signal);

  const connection = {
    url: services.url,
    ...(await obtainCredentials(dataDir, services.url, settings, logger)),
    database_url: requireUrl(settings, 'databaseUrl'),
    redis_url: requireUrl(settings, 'redisUrl'),
    nats_url: requireUrl(settings, 'natsUrl'),
  };
  onStop(removeConnection);
  return {
    dataDir,
    demoDir: join(dataDir, 'demo'),
    logPath,
    logger,
    connection,
    client: new TidemarkClient(connection),
    operator: new TidemarkClient({ url: connection.url, token: connection.operator_token }),
    signal,
    onStop,
  };
}

function storesToEmbed({ databaseUrl, redisUrl, natsUrl }: Settings): ServerName[] {
  const urls = { postgres: databaseUrl, redis: redisUrl, nats: natsUrl };
  return (Object.keys(urls) as ServerName[]).filter((name) => urls[name] === undefined);
}

/** Tried first, so that a port in use is reported before any server is fetched or started. */
async function choosePort(wanted: number | undefined): Promise<number> {
  const port = wanted ?? DEFAULT_PORT;
  const probe = createServer().listen(port, HOST);
  try {
    await once(probe, 'listening');
    await once(probe.close(), 'close');
    return port;
  } catch (error) {
    const { message } = listenError(error, HOST, port);
    if (wanted !== undefined) throw new CommandError(`${message} --port 0 picks a free one.`);
    console.error(`${message} Taking a free one.`);
    return 0;
  }
}

async function untilReady(
  services: RunningServices,
  warnings: TerminalWarnings,
  logPath: string,
  signal: AbortSignal,
): Promise<void> {
  const timer = setTimeout(() => {
    console.error(`Still waiting for Postgres, Redis or NATS. The log is ${logPath}`);
    warnings.showStartFailures();
  }, SLOW_START_MS);
  try {
    while (!services.isReady()) await sleep(READY_CHECK_MS, undefined, { signal });
    warnings.dropStartFailures();
  } finally {
    clearTimeout(timer);
  }
}
