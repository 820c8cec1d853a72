import { findPrograms } from '@tidemark/embedded';
import { findChromium } from './browser.ts';
import { fetchServerPrograms } from './embedded.ts';
import { sharePostgres, testServersKind } from './servers.ts';

/** Fetches missing programs once, so that no test's deadline has to cover a download. */
export default async function setup() {
  const onProgress = (message: string) => console.error(message);
  if (process.platform === 'linux') {
    await findPrograms(
      [
        'nsd',
        'nginx',
        'modsecurity-module',
        'modsecurity-crs',
        'dig',
        'openssl',
        'promtool',
        'redis-sentinel',
        'unbound',
        'named',
      ],
      {
        onProgress,
      },
    );
  }
  // Without a browser, only the tests that need one fail.
  await findChromium(onProgress).catch((error) => onProgress(error.message));
  if (testServersKind() === 'containers') return;
  await fetchServerPrograms({ onProgress });
  return sharePostgres();
}
