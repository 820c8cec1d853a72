// Postgres refuses to run as root, so under root it runs as someone else.
import { execFile } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { Account } from '../processes/launch.ts';

const run = promisify(execFile);

/** Undefined unless we are root. Existing data stays with the user who owns it. */
export async function postgresAccount(storeDir?: string): Promise<Account | undefined> {
  if (process.geteuid?.() !== 0) return undefined;
  const owner = storeDir ? await stat(storeDir).catch(() => undefined) : undefined;
  if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid };

  const account = (await lookUp('postgres')) ?? (await lookUp('nobody'));
  if (account) return account;
  throw new Error(
    'Postgres does not run as root, and there is no user "postgres" or "nobody" to run it as. ' +
      'Run Tidemark as another user.',
  );
}

async function lookUp(user: string): Promise<Account | undefined> {
  try {
    const uid = await run('/usr/bin/id', ['-u', user]);
    const gid = await run('/usr/bin/id', ['-g', user]);
    return { uid: Number(uid.stdout), gid: Number(gid.stdout) };
  } catch {
    return undefined;
  }
}

/** Whether the account can enter this folder, or run this program. */
export async function canReach(account: Account, path: string): Promise<boolean> {
  try {
    await run('/bin/sh', ['-c', 'test -x "$1"', 'sh', path], { cwd: '/', ...account });
    return true;
  } catch {
    return false;
  }
}

export async function handOver(folder: string, { uid, gid }: Account): Promise<void> {
  if ((await stat(folder)).uid === uid) return;
  await run('chown', ['-R', '-h', `${uid}:${gid}`, folder]);
}
