import { chmod, chown, stat } from 'node:fs/promises';
import { accountNamed, canReach, idOf } from '@tidemark/embedded';

/** The user that a supervised server drops to. Null when the agent is not root and cannot. */
export function unprivilegedUser(configured: string): string | null {
  return process.getuid?.() === 0 ? configured : null;
}

export async function chownToUser(paths: string[], user: string | null): Promise<void> {
  if (user === null) return;
  const { uid, gid } = await accountNamed(user);
  for (const path of paths) await chown(path, uid, gid);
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
  return user === null || canReach(await accountNamed(user), folder);
}
