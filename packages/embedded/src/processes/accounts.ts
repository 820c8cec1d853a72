// The users that servers run as under root, for the embedded servers and for the agent.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const run = promisify(execFile);

export interface Account {
  uid: number;
  gid: number;
}

export async function idOf(user: string, flag: '-u' | '-g' | '-gn'): Promise<string> {
  return (await run('id', [flag, '--', user])).stdout.trim();
}

/** Throws when there is no such user. */
export async function accountNamed(user: string): Promise<Account> {
  return { uid: Number(await idOf(user, '-u')), gid: Number(await idOf(user, '-g')) };
}

/** Whether the account can enter this folder, or run this program. */
export function canReach(account: Account, path: string): Promise<boolean> {
  return run('/bin/sh', ['-c', 'test -x "$1"', 'sh', path], { cwd: '/', ...account }).then(
    () => true,
    () => false,
  );
}
