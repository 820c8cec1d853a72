import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { readIfPresent } from '../files.ts';
import { type Account, canReach } from '../processes/accounts.ts';
import { makePublicFolder, unpackRoot } from '../programs/cache.ts';
import { CATALOG } from '../programs/catalog.ts';
import { type FindOptions, findPrograms, type Program } from '../programs/find.ts';
import { defaultCacheDir, describeMachine, isDebianLike } from '../programs/machine.ts';
import { postgresAccount } from './postgres-account.ts';

const SHARED_CACHE_DIR = '/var/cache/tidemark';

/** A Postgres that its account can run, and of the major version that made the data, if any. */
export async function findPostgres(options: FindOptions, storeDir?: string): Promise<Program> {
  const machine = options.machine ?? (await describeMachine());
  const account = await postgresAccount(storeDir);
  const versionFile = storeDir && (await readIfPresent(join(storeDir, 'PG_VERSION')));
  const wantedMajor = versionFile?.trim();
  const unsuitable: string[] = [];

  async function suits(program: Program): Promise<boolean> {
    if (account && !(await canReach(account, program.path))) {
      unsuitable.push(
        `${program.path} cannot be run by user ${account.uid}, who stands in for root`,
      );
      return false;
    }
    if (!existsSync(join(dirname(program.path), 'initdb'))) {
      unsuitable.push(`${program.path} has no initdb beside it`);
      return false;
    }
    if (!wantedMajor) return true;
    const major = await majorOf(program);
    if (major !== wantedMajor) unsuitable.push(`${program.path} is version ${major}`);
    return major === wantedMajor;
  }

  const installed = machine.programFolders
    .map((folder) => join(folder, 'postgres'))
    .filter((path) => existsSync(path));
  for (const path of installed) {
    // initdb is beside the real file, not beside a link to it.
    const program = { path: await realpath(path), env: {}, root: machine.root };
    if (await suits(program)) return program;
  }

  const cacheDir = isDebianLike(machine) ? await cacheDirFor(account, options) : undefined;
  const isUnpacked = cacheDir && existsSync(unpackRoot(CATALOG.postgres.debian, cacheDir, machine));
  // The data's version was here once: installed, or unpacked. A download would not bring it back.
  const worthUnpacking = installed.length === 0 || (cacheDir && !wantedMajor);
  if (isUnpacked || worthUnpacking) {
    const bare = { ...machine, programFolders: [] };
    const { postgres } = await findPrograms(['postgres'], { ...options, cacheDir, machine: bare });
    if (await suits(postgres)) return postgres;
  }

  const reasons = [...new Set(unsuitable)].join('; ');
  if (!wantedMajor) {
    throw new Error(`No usable Postgres: ${reasons}.`);
  }
  throw new Error(
    `${storeDir} was made by Postgres ${wantedMajor}, but ${reasons}. ` +
      `Install Postgres ${wantedMajor}, convert the data with pg_upgrade, or use another data folder.`,
  );
}

/** Postgres finds its own files by their real path, so it cannot run from inside root's home. */
async function cacheDirFor(account: Account | undefined, options: FindOptions): Promise<string> {
  const cacheDir = options.cacheDir ?? defaultCacheDir();
  if (!account) return cacheDir;
  await makePublicFolder(cacheDir);
  return (await canReach(account, cacheDir)) ? cacheDir : SHARED_CACHE_DIR;
}

async function majorOf({ path, env }: Program): Promise<string> {
  const { stdout } = await promisify(execFile)(path, ['--version'], { env });
  return /\(PostgreSQL\) (\d+)/.exec(stdout)?.[1] ?? 'unknown';
}
