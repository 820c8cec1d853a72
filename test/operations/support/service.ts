import type { ServiceName } from '@tidemark/contracts';
import { freePort } from '@tidemark/embedded';
import { expect, onTestFinished } from 'vitest';
import { startCommand, whileRunning } from '../../support/processes.ts';

/** Starts a service for the length of one test, and waits until it is alive but not for ready. */
export async function launchService(name: ServiceName, env: NodeJS.ProcessEnv) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const started = startCommand(['serve', name], { ...env, TIDEMARK_PORT: String(port) });
  onTestFinished(async () => void (await started.stop('SIGKILL')));
  const statusOf = async (path: string) => (await fetch(url + path)).status;
  await whileRunning(started, async () => expect(await statusOf('/healthz')).toBe(200));
  return {
    ...started,
    url,
    readiness: () => statusOf('/readyz'),
    ready: () => whileRunning(started, async () => expect(await statusOf('/readyz')).toBe(200)),
  };
}
