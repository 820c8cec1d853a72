import { findPrograms } from '@tidemark/embedded';
import { findChromium } from './browser.ts';
import { fetchServerPrograms } from './embedded.ts';
import { sharePostgres, testServersKind } from './servers.ts';

const PROGRAMS = [
  'nsd',
  'knotd',
  'nginx',
  'modsecurity-module',
  'modsecurity-crs',
  'dig',
  'curl',
  'jq',
  'openssl',
  'redis-sentinel',
] as const;

/** Fetches missing programs once, so that no test's deadline has to cover a download. */
export async function fetchTestPrograms(): Promise<void> {
  const onProgress = (message: string) => console.error(message);
  if (process.platform === 'linux') await findPrograms(PROGRAMS, { onProgress });
  // Without a browser, only the tests that need one fail.
  await findChromium(onProgress).catch((error) => onProgress(error.message));
  if (testServersKind() === 'embedded') await fetchServerPrograms({ onProgress });
}

export default async function setup() {
  await fetchTestPrograms();
  return testServersKind() === 'embedded' ? sharePostgres() : undefined;
}
