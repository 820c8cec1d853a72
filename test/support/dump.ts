import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findPrograms } from '@tidemark/embedded';
import { eventually } from './processes.ts';

/** Returns the function that restores the dump. */
export async function dumpPostgres(url: string, folder: string) {
  const tools = await findPrograms(['pg_dump', 'pg_restore']);
  const file = join(folder, 'dump');
  function run({ path, env }, ...args: string[]) {
    const options = { env: { ...process.env, ...env } };
    return promisify(execFile)(path, ['--dbname', url, ...args], options);
  }
  await run(tools.pg_dump, '--format=custom', '--file', file);
  // Those of docs/operating/recovery.md.
  const flags = ['--clean', '--if-exists', '--no-owner', '--single-transaction'];
  // It can deadlock with a query of config's, and then changes nothing.
  return () => eventually(() => run(tools.pg_restore, ...flags, file));
}
