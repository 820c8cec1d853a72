import { execFile } from 'node:child_process';
import { chmod, chown, stat } from 'node:fs/promises';
import { promisify } from 'node:util';

const run = promisify(execFile);

/** The user that a supervised server drops to. Null when the agent is not root and cannot. */
export function unprivilegedUser(configured: string): string | null {
  return process.getuid?.() === 0 ? configured : null;
}

export async function idOf(user: string, flag: '-u' | '-g' | '-gn'): Promise<string> {
  return (await run('id', [flag, '--', user])).stdout.trim();
}

export interface Owner {
  uid: number;
  gid: number;
}

export async function ownerNamed(user: string | null): Promise<Owner | undefined> {
  if (user === null) return undefined;
  const [uid, gid] = await Promise.all([idOf(user, '-u'), idOf(user, '-g')]);
  return { uid: Number(uid), gid: Number(gid) };
}

export async function chownToUser(paths: string[], user: string | null): Promise<void> {
  const owner = await ownerNamed(user);
  if (owner) for (const path of paths) await chown(path, owner.uid, owner.gid);
}

/** Lets the user's group pass through a private folder, but not list it. */
export async function letUserPass(folder: string, user: string | null): Promise<void> {
  const { mode, uid } = await stat(folder);
  const isPrivate = (mode & 0o067) === 0;
  if (user === null || !isPrivate) return;
  await chown(folder, uid, Number(await idOf(user, '-g')));
  await chmod(folder, mode | 0o010);
}

export async function canEnter(folder: string, user: string | null): Promise<boolean> {
  if (user === null) return true;
  return run('/bin/sh', ['-c', 'test -x "$0"', folder], await ownerNamed(user)).then(
    () => true,
    () => false,
  );
}
