import { execFile } from 'node:child_process';
import { chown } from 'node:fs/promises';
import { promisify } from 'node:util';

/** The user that a supervised server drops to. Null when the agent is not root and cannot. */
export function unprivilegedUser(configured: string): string | null {
  return process.getuid?.() === 0 ? configured : null;
}

export async function idOf(user: string, flag: '-u' | '-g' | '-gn'): Promise<string> {
  return (await promisify(execFile)('id', [flag, '--', user])).stdout.trim();
}

export async function chownToUser(paths: string[], user: string | null): Promise<void> {
  if (user === null) return;
  const [uid, gid] = await Promise.all([idOf(user, '-u'), idOf(user, '-g')]);
  for (const path of paths) await chown(path, Number(uid), Number(gid));
}
