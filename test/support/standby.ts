import { execFile } from 'node:child_process';
import { appendFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Program } from '@tidemark/embedded';
import { postgres } from '../../packages/embedded/src/servers/postgres.ts';
import { findPostgres } from '../../packages/embedded/src/servers/postgres-program.ts';
import { startServer } from '../../packages/embedded/src/servers/server.ts';
import { EmbeddedServer } from './embedded.ts';
import { query } from './embedded-clients.ts';
import { startProxy } from './proxy.ts';

const REPLICATION_ACCESS = 'host replication all 127.0.0.1/32 scram-sha-256\n';
const STANDBY = { ...postgres, readyLine: /ready to accept (read.only )?connections/ };

type Primary = Pick<EmbeddedServer, 'url' | 'storeDir'>;

export interface StandbyOptions {
  /** How long after a commit the standby shows it. Default: 0. */
  applyDelayMs?: number;
  signal?: AbortSignal;
}

export interface Standby {
  /** The primary's URL, with the standby's port. */
  url: string;
  /** To kill, pause or restart it, or to make it the primary of another standby. */
  server: EmbeddedServer;
  /** It receives nothing more. Without this, a promotion loses nothing, whatever the delay. */
  disconnect(): void;
  /** Resolves once it has applied all that it received, and takes writes. */
  promote(): Promise<void>;
  /** Ends it and removes its data. */
  stop(): Promise<void>;
}

/** A real streaming standby of a running embedded Postgres. Resolves once it answers queries. */
export async function startStandby(
  primary: Primary,
  { applyDelayMs = 0, signal }: StandbyOptions = {},
): Promise<Standby> {
  const program = await findPostgres({}, primary.storeDir);
  await allowReplication(primary);
  const folder = await mkdtemp(join(tmpdir(), 'tidemark-standby-'));
  const storeDir = join(folder, 'data');
  const link = await startProxy(primary.url);

  async function cleanUp(): Promise<void> {
    link.close();
    await rm(folder, { recursive: true, force: true });
  }

  try {
    await copyData(program, primary.url, storeDir);
    await writeFile(join(storeDir, 'standby.signal'), '');
    const parameters = [
      `primary_conninfo = '${link.url}'`,
      `recovery_min_apply_delay = ${applyDelayMs}`,
      "wal_retrieve_retry_interval = '200ms'",
    ];
    await writeFile(join(storeDir, 'postgresql.auto.conf'), `${parameters.join('\n')}\n`);
    // An embedded server would otherwise make a password of its own, which a standby cannot set.
    await writeFile(join(folder, 'password'), new URL(primary.url).password);

    const settings = { program, folder, storeDir, durable: false };
    const server = new EmbeddedServer(STANDBY, await startServer(STANDBY, settings, { signal }));
    return {
      url: server.url,
      server,
      disconnect: link.cut,
      promote: () => promote(server.url),
      stop: () => server.kill().finally(cleanUp),
    };
  } catch (error) {
    await cleanUp();
    throw error;
  }
}

async function allowReplication({ url, storeDir }: Primary): Promise<void> {
  const accessFile = join(storeDir, 'pg_hba.conf');
  if ((await readFile(accessFile, 'utf8')).includes(REPLICATION_ACCESS)) return;
  await appendFile(accessFile, REPLICATION_ACCESS);
  await query(url, 'SELECT pg_reload_conf()');
}

async function copyData({ path, env }: Program, url: string, storeDir: string): Promise<void> {
  const flags = ['--checkpoint=fast', '--no-sync', '--no-manifest'];
  const args = ['--dbname', url, '--pgdata', storeDir, ...flags];
  await promisify(execFile)(join(dirname(path), 'pg_basebackup'), args, { env });
}

async function promote(url: string): Promise<void> {
  const { rows } = await query(url, 'SELECT pg_promote() AS promoted');
  if (!rows[0].promoted) throw new Error('The standby was not promoted within a minute.');
}
