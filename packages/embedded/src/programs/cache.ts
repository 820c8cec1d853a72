// Each set of packages has a folder in the cache. It appears by one rename, so it is whole or absent.
import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type FolderLock, FolderLockedError, lockDataFolder } from '../processes/lock.ts';
import { type AptSession, unpackPackages, updateLists } from './apt.ts';
import type { Machine } from './machine.ts';

export interface CacheOptions extends Omit<AptSession, 'folder'> {
  cacheDir: string;
  machine: Machine;
}

const SCRATCH_PREFIX = 'tidemark-scratch-';
const LOCK_POLL_MS = 200;

export function unpackRoot(
  packages: readonly string[],
  cacheDir: string,
  machine: Machine,
): string {
  const { ID, VERSION_ID, VERSION_CODENAME } = machine.release;
  const system = `${ID}-${VERSION_ID ?? VERSION_CODENAME}-${process.arch}`;
  return join(cacheDir, `${system}-${packages.join('+')}`);
}

/** Creates a folder that every user can enter, whatever the umask. Existing ones stay as they are. */
export async function makePublicFolder(folder: string): Promise<void> {
  await mkdir(dirname(folder), { recursive: true });
  if (await mkdir(folder, { recursive: true })) await chmod(folder, 0o755);
}

export async function fillCache(
  packageSets: (readonly string[])[],
  options: CacheOptions,
): Promise<void> {
  const isAbsent = (packages: readonly string[]): boolean =>
    !existsSync(unpackRoot(packages, options.cacheDir, options.machine));
  if (!packageSets.some(isAbsent)) return;
  if (/[:;]/.test(options.cacheDir)) {
    throw new Error('A library path cannot contain ":" or ";". Set TIDEMARK_CACHE_DIR elsewhere.');
  }

  await makePublicFolder(options.cacheDir);
  const lock = await waitForLock(options);
  try {
    if (!packageSets.some(isAbsent)) return;
    const folder = await mkdtemp(join(options.cacheDir, SCRATCH_PREFIX));
    const session = { ...options, folder };
    const complaint = await updateLists(session);
    for (const packages of packageSets) {
      if (!isAbsent(packages)) continue;
      const draft = join(folder, 'root');
      await unpackPackages(session, packages, draft).catch((error: unknown) => {
        // An unreachable source explains a package that cannot be found.
        throw complaint ?? error;
      });
      await chmod(draft, 0o755);
      await rename(draft, unpackRoot(packages, options.cacheDir, options.machine));
    }
  } finally {
    await removeScratch(options.cacheDir).finally(lock.release);
  }
}

async function waitForLock({ cacheDir, onProgress, signal }: CacheOptions): Promise<FolderLock> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await lockDataFolder(cacheDir);
    } catch (error) {
      if (!(error instanceof FolderLockedError)) throw error;
      if (attempt === 1) onProgress(`Waiting for process ${error.pid} to finish unpacking`);
    }
    await sleep(LOCK_POLL_MS, undefined, { signal });
  }
}

/** Also removes what interrupted runs left. */
async function removeScratch(cacheDir: string): Promise<void> {
  for (const name of await readdir(cacheDir)) {
    if (!name.startsWith(SCRATCH_PREFIX)) continue;
    await rm(join(cacheDir, name), { recursive: true, force: true, maxRetries: 5 });
  }
}
