import { randomBytes } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { freePort } from '@tidemark/embedded';
import { eventually } from '../../support/processes.ts';
import { Connection } from '../connection.ts';
import { zoneRecords } from '../seed.ts';
import type { Scope } from '../tools.ts';
import { startPollingFleet } from './polling-fleet.ts';

export async function startBareServer(scope: Scope, kind: 'floor' | 'fastify'): Promise<string> {
  const port = await freePort();
  const script = fileURLToPath(new URL('./bare-server.mjs', import.meta.url));
  scope.spawn(process.execPath, [script, kind, String(port)]);
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(url));
  return url;
}

/** Returns the function that makes a change and waits until every node has confirmed it. */
export async function startFloor(scope: Scope, nodes: number): Promise<() => Promise<void>> {
  const url = await startBareServer(scope, 'floor');
  const tokens = Array.from({ length: nodes }, () => randomBytes(32).toString('base64url'));
  await startPollingFleet(scope, { url, tokens, cursor: '0' });
  const caller = Connection.within(scope, url);

  let edits = 0;
  return async () => {
    const change = {
      cursor: String(++edits),
      zone: { records: zoneRecords(edits) },
      expected: nodes,
    };
    await caller.ask({ method: 'POST', path: '/change', body: JSON.stringify(change) });
    await caller.ask({ path: '/wait' });
  };
}
