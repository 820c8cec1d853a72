import { existsSync } from 'node:fs';
import { access, constants, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { hasCode } from '../system/errors.ts';

/** Not `recursive`, which reports a read-only file system as a missing folder. */
async function makeFolder(path: string, mode?: number): Promise<void> {
  if (existsSync(path)) return;
  await makeFolder(dirname(path));
  await mkdir(path, { mode }).catch((error) => {
    if (!hasCode(error, 'EEXIST')) throw error;
  });
}

export async function prepareStateFolder(state: string): Promise<void> {
  try {
    await makeFolder(state, 0o700);
    await access(state, constants.W_OK | constants.X_OK);
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const [, cause = message] = getSystemErrorMap().get(errno) ?? [];
    throw new Error(`state: cannot write to the folder ${state}: ${cause}`);
  }
}
