import { fetchServerPrograms } from '@tidemark/embedded';
import { testServersKind } from './servers.ts';

/** Fetches missing programs once, so that no test's deadline has to cover a download. */
export async function setup(): Promise<void> {
  if (testServersKind() === 'containers') return;
  await fetchServerPrograms({ onProgress: (message) => console.error(message) });
}
