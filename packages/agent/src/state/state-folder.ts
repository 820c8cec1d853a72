import { accessSync, constants, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';

/** Synchronous, because the other `mkdir` reports a read-only file system as a missing folder. */
export function prepareStateFolder(state: string): void {
  try {
    mkdirSync(dirname(state), { recursive: true });
    mkdirSync(state, { recursive: true, mode: 0o700 });
    accessSync(state, constants.W_OK | constants.X_OK);
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const [, cause = message] = getSystemErrorMap().get(errno) ?? [];
    throw new Error(`state: cannot write to the folder ${state}: ${cause}`);
  }
}
