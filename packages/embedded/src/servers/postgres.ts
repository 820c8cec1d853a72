import { createHash } from 'node:crypto';
import { mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { listIfPresent, readIfPresent, writePrivateFile } from '../files.ts';
import { isFree, LOOPBACK } from '../free-port.ts';
import {
  CLEAN_EXIT,
  type Command,
  failureOf,
  INHERITED_FOLDER,
  launch,
} from '../processes/launch.ts';
import { FolderLockedError } from '../processes/lock.ts';
import { killFamily } from '../processes/signals.ts';
import { identify } from '../processes/table.ts';
import { type ServerDefinition, type ServerSettings, USER } from './definition.ts';
import { handOver, postgresAccount } from './postgres-account.ts';

const DATABASE = 'tidemark';
const DRAFT_PREFIX = 'initdb-';

async function prepare(
  settings: ServerSettings,
  signal: AbortSignal | undefined,
): Promise<Command> {
  const { storeDir, port } = settings;
  if ((await listIfPresent(storeDir)).length === 0) await createCluster(settings, signal);
  await removeStalePidFile(storeDir);
  await applyPassword(settings, signal);

  const parameters = [
    `listen_addresses=${LOOPBACK}`,
    `port=${port}`,
    // A socket's path may be no longer than about 100 bytes.
    'unix_socket_directories=',
  ];
  return commandFor(settings, 'postgres', parameterFlags(parameters, settings));
}

function parameterFlags(parameters: string[], { durable }: ServerSettings): string[] {
  return [...parameters, `fsync=${durable ? 'on' : 'off'}`].flatMap((text) => ['-c', text]);
}

/** After a crash another process or a zombie may have its pid, and Postgres would not start. */
async function removeStalePidFile(storeDir: string): Promise<void> {
  const file = join(storeDir, 'postmaster.pid');
  const [pid, , , port] = ((await readIfPresent(file)) ?? '').split('\n').map(Number);
  // Someone started Postgres on this data by hand. It would shut down on losing the file.
  if (pid && port && (await identify(pid)) && !(await isFree(port))) {
    throw new FolderLockedError(storeDir, pid);
  }
  await rm(file, { force: true });
}

/** The cluster is renamed into place once complete, in case initdb is interrupted. */
async function createCluster(
  settings: ServerSettings,
  signal: AbortSignal | undefined,
): Promise<void> {
  const { folder, storeDir, durable } = settings;
  for (const name of await readdir(folder)) {
    if (!name.startsWith(DRAFT_PREFIX)) continue;
    await rm(join(folder, name), { recursive: true, force: true, maxRetries: 5 });
  }
  const draft = { ...settings, storeDir: await mkdtemp(join(folder, DRAFT_PREFIX)) };
  const flags = [`--username=${USER}`, '--auth=reject', '--encoding=UTF8', '--locale=C'];
  if (!durable) flags.push('--no-sync');
  await runToEnd(folder, await commandFor(draft, 'initdb', flags), signal);

  const access = `host all all ${LOOPBACK}/32 scram-sha-256\n`;
  await writeFile(join(draft.storeDir, 'pg_hba.conf'), access);
  await applyPassword(draft, signal, [`CREATE DATABASE ${DATABASE}`]);
  await rename(draft.storeDir, storeDir);
}

/** Sets the password unless the cluster has it: the data may have come here without its password. */
async function applyPassword(
  settings: ServerSettings,
  signal: AbortSignal | undefined,
  furtherStatements: string[] = [],
): Promise<void> {
  const { folder, storeDir, password } = settings;
  const digestFile = join(storeDir, 'tidemark-password.sha256');
  const digest = createHash('sha256').update(password).digest('hex');
  if ((await readIfPresent(digestFile)) === digest) return;

  const parameters = [
    'exit_on_error=on',
    'password_encryption=scram-sha-256',
    // A failed statement would be logged with the password in it.
    'log_min_error_statement=panic',
  ];
  const flags = [...parameterFlags(parameters, settings), 'postgres'];
  const command = await commandFor(settings, 'postgres', flags);
  const statements = [`ALTER ROLE ${USER} PASSWORD '${password}'`, ...furtherStatements];
  const input = `${statements.join('\n')}\n`;
  await runToEnd(folder, { ...command, args: ['--single', ...command.args], input }, signal);
  await writePrivateFile(digestFile, digest);
  // Postgres opens every file of its folder when it recovers from a crash.
  if (command.account) await handOver(digestFile, command.account);
}

async function commandFor(
  { program, storeDir }: ServerSettings,
  name: 'postgres' | 'initdb',
  flags: string[],
): Promise<Command> {
  const account = await postgresAccount(storeDir);
  if (account) await handOver(storeDir, account);
  // The account may have no way through the folders above its own, such as /root. An open
  // descriptor takes it straight there, and nobody's permissions need loosening.
  const inherits = account !== undefined && process.platform === 'linux';
  return {
    path: join(dirname(program.path), name),
    args: ['-D', inherits ? INHERITED_FOLDER : storeDir, ...flags],
    env: program.env,
    cwd: '/',
    account,
    inheritedFolder: inherits ? storeDir : undefined,
  };
}

async function runToEnd(
  folder: string,
  command: Command,
  signal: AbortSignal | undefined,
): Promise<void> {
  signal?.throwIfAborted();
  const run = await launch(folder, command);
  const interrupt = (): void => void killFamily(run.identity).catch(() => undefined);
  signal?.addEventListener('abort', interrupt);
  const ending = await run.ended;
  signal?.removeEventListener('abort', interrupt);
  signal?.throwIfAborted();
  if (ending !== CLEAN_EXIT) throw await failureOf(run, `Postgres could not be set up (${ending})`);
}

export const postgres: ServerDefinition = {
  title: 'Postgres',
  readyLine: /database system is ready to accept connections/,
  url: ({ port, password }) => `postgres://${USER}:${password}@${LOOPBACK}:${port}/${DATABASE}`,
  prepare,
};
