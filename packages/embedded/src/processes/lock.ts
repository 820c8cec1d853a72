// The lock is a folder with one uniquely named file that says who holds it. Renaming a folder onto
// another succeeds only while that one is absent or empty, and a dead holder's file is removed by
// its own name, so two processes that take over at once cannot both win.
import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode, listIfPresent, readIfPresent } from '../files.ts';
import { formatIdentity, identifySelf, isRunning, parseIdentity } from './table.ts';

export interface FolderLock {
  release(): Promise<void>;
}

export class FolderLockedError extends Error {
  override readonly name = 'FolderLockedError';
  readonly pid: number;

  constructor(folder: string, pid: number) {
    super(`${folder} is in use by process ${pid}. Stop that process, or use another data folder.`);
    this.pid = pid;
  }
}

/** Creates the folder if need be. Throws FolderLockedError while a live process holds it. */
export async function lockDataFolder(folder: string): Promise<FolderLock> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const lockFolder = join(folder, 'tidemark.lock');
  const claimName = randomUUID();
  const draft = `${lockFolder}.${claimName}`;
  await mkdir(draft);
  try {
    await writeFile(join(draft, claimName), formatIdentity(await identifySelf()));
    while (!(await renameOntoEmpty(draft, lockFolder))) {
      const pid = await evictDeadHolder(lockFolder);
      if (pid !== undefined) throw new FolderLockedError(folder, pid);
    }
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return { release: () => rm(join(lockFolder, claimName), { force: true }) };
}

async function renameOntoEmpty(from: string, to: string): Promise<boolean> {
  try {
    await rename(from, to);
    return true;
  } catch (error) {
    if (hasCode(error, 'ENOTEMPTY', 'EEXIST')) return false;
    throw error;
  }
}

/** Returns the holder's pid if it is alive. */
async function evictDeadHolder(lockFolder: string): Promise<number | undefined> {
  for (const name of await listIfPresent(lockFolder)) {
    const claim = join(lockFolder, name);
    const holder = parseIdentity(await readIfPresent(claim));
    if (holder && (await isRunning(holder))) return holder.pid;
    await rm(claim, { force: true });
  }
  return undefined;
}
