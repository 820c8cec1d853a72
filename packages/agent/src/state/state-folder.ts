import { access, constants, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';

export async function prepareStateFolder(state: string): Promise<void> {
  try {
    await mkdir(dirname(state), { recursive: true });
    await mkdir(state, { recursive: true, mode: 0o700 });
    await access(state, constants.W_OK | constants.X_OK);
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const [, cause = message] = getSystemErrorMap().get(errno) ?? [];
    throw new Error(`state: cannot write to the folder ${state}: ${cause}`);
  }
}
