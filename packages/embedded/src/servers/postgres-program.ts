import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readIfPresent } from '../files.ts';
import { makePublicFolder } from '../programs/cache.ts';
import { type FindOptions, findPrograms, type Program } from '../programs/find.ts';
import { defaultCacheDir, describeMachine, isDebianLike } from '../programs/machine.ts';
import { canReach, postgresAccount } from './postgres-account.ts';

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

  if (installed.length === 0 || isDebianLike(machine)) {
    let cacheDir = options.cacheDir ?? defaultCacheDir();
    if (account && isDebianLike(machine)) {
      // Postgres finds its own files by their real path, so no descriptor gets it into root's home.
      await makePublicFolder(cacheDir);
      if (!(await canReach(account, cacheDir))) cacheDir = SHARED_CACHE_DIR;
    }
    const withoutPostgres = { ...machine, programFolders: [] };
    const found = await findPrograms(['postgres'], {
      ...options,
      cacheDir,
      machine: withoutPostgres,
    });
    if (await suits(found.postgres)) return found.postgres;
  }

  const reasons = [...new Set(unsuitable)].join('; ');
  if (!wantedMajor)
    throw new Error(`No usable Postgres: ${reasons}. Run Tidemark as another user.`);
  throw new Error(
    `${storeDir} was made by Postgres ${wantedMajor}, but ${reasons}. ` +
      `Install Postgres ${wantedMajor}, convert the data with pg_upgrade, or use another data folder.`,
  );
}

async function majorOf({ path, env }: Program): Promise<string> {
  const { stdout } = await promisify(execFile)(path, ['--version'], { env });
  return /\(PostgreSQL\) (\d+)/.exec(stdout)?.[1] ?? 'unknown';
}
