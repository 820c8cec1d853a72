// Postgres refuses to run as root, so under root it runs as someone else.
import { execFile } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import { type Account, accountNamed } from '../processes/accounts.ts';

/** Undefined unless we are root. Existing data stays with the user who owns it. */
export async function postgresAccount(storeDir?: string): Promise<Account | undefined> {
  if (process.geteuid?.() !== 0) return undefined;
  const owner = storeDir ? await stat(storeDir).catch(() => undefined) : undefined;
  if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid };

  for (const user of ['postgres', 'nobody']) {
    const account = await accountNamed(user).catch(() => undefined);
    if (account) return account;
  }
  throw new Error(
    'Postgres does not run as root, and there is no user "postgres" or "nobody" to run it as. ' +
      'Run Tidemark as another user.',
  );
}

export async function handOver(folder: string, { uid, gid }: Account): Promise<void> {
  if ((await stat(folder)).uid === uid) return;
  await promisify(execFile)('chown', ['-R', '-h', `${uid}:${gid}`, folder]);
}
