import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { CommandError } from '../exit.ts';
import { defaultDataDir } from '../local-connection.ts';

const SavedLogin = z.object({ url: z.string(), token: z.string(), expires_at: z.string() });
export type SavedLogin = z.output<typeof SavedLogin>;

export function loginPath(): string {
  return join(defaultDataDir(), 'login.json');
}

/** Null unless `tidemark login` has left one. */
export async function readSavedLogin(): Promise<SavedLogin | null> {
  try {
    return SavedLogin.parse(JSON.parse(await readFile(loginPath(), 'utf8')));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return null;
    // A syntax error's message quotes the file, which holds a secret.
    throw new CommandError(
      `Cannot use ${loginPath()}: ${code ? message : 'it is damaged'}. Run \`tidemark login\`.`,
    );
  }
}

export function isExpired({ expires_at }: SavedLogin): boolean {
  return Date.parse(expires_at) <= Date.now();
}
