import { setTimeout as sleep } from 'node:timers/promises';
import type { RecordSet } from '@tidemark/contracts';
import type { Send } from '../connection.ts';
import type { Tidemark } from './tidemark.ts';

export function hostRecords(count: number): RecordSet[] {
  return Array.from({ length: count }, (_unused, place) => ({
    name: `host-${place}`,
    type: 'A',
    ttl: 300,
    content: ['192.0.2.1'],
  }));
}

/** Another organisation on the same nodes. */
export async function addNeighbour({ stack: { operator } }: Tidemark) {
  const { name: org } = await operator.call('createOrg', { body: { name: 'neighbour' } });
  const body = { name: 'busy', role: 'write' } as const;
  const { token } = await operator.call('createOrgToken', { params: { org }, body });
  return {
    token,
    zonePath: (zone: string): string => `/v1/orgs/${org}/zones/${zone}`,
    addZone: (name: string, records: RecordSet[]) =>
      operator.call('createZone', { params: { org }, body: { name, records } }),
  };
}

/** Callers that each send one request after another, and wait a second after a 429 as it asks. */
export function startCallers(
  tidemark: Tidemark,
  count: number,
  requestOf: (caller: number) => Send,
) {
  const counts = { done: 0, refused: 0 };
  let isStopping = false;

  async function keepCalling(caller: number): Promise<void> {
    const connection = tidemark.connect(tidemark.config.url);
    while (!isStopping) {
      const { status, text } = await connection.send(requestOf(caller));
      if (status !== 200 && status !== 429) throw new Error(`${status}: ${text}`);
      counts[status === 200 ? 'done' : 'refused'] += 1;
      if (status === 429) await sleep(1000);
    }
    connection.close();
  }

  const running = Promise.all(
    Array.from({ length: count }, (_unused, caller) => keepCalling(caller)),
  );
  // It is reported by `stop`.
  running.catch(() => {});
  async function stop(): Promise<void> {
    isStopping = true;
    await running;
  }
  return { counts, stop };
}

let edits = 0;

export function editOf(zonePath: string, token: string): Send {
  const body = JSON.stringify({ content: [`edit ${++edits}${'.'.repeat(edits % 7)}`] });
  return { method: 'PUT', path: `${zonePath}/records/@/TXT`, token, body };
}
