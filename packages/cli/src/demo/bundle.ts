import { join } from 'node:path';
import type { SettingsInput } from '@tidemark/agent';
import { ignoreStatus } from '@tidemark/client';
import type { LocalStack } from '../server/local-stack.ts';
import type { DemoNode } from './fleet.ts';

export const BUNDLE = 'balancer';

/** Only some nodes, so that the others can be seen not to count. */
const NAMED_BY = ['mad-1', 'fra-1', 'nyc-1'];

const BACKENDS = `backend web
  balance roundrobin
  server web-1 192.0.2.11:80
  server web-2 192.0.2.12:80
`;

export function bundlesOf(
  { connection, demoDir }: LocalStack,
  { name }: DemoNode,
): SettingsInput['bundles'] {
  if (!NAMED_BY.includes(name)) return undefined;
  const check =
    'grep -q "^backend " "$1/backends.cfg" || { echo "backends.cfg has no backend"; exit 1; }';
  const verify = 'test -s "$1/backends.cfg"';
  return { [`${connection.org}/${BUNDLE}`]: { dir: join(demoDir, name, BUNDLE), check, verify } };
}

/** Puts it in its initial state, even if an earlier run has changed it. */
export async function resetBundle(
  { client, connection: { org } }: LocalStack,
  pools: string[],
): Promise<void> {
  const files = [{ path: 'backends.cfg', content: BACKENDS }];
  const common = { pools, files, reason: 'Set up the demo' };
  const created = await client
    .call('createZone', { params: { org }, body: { ...common, name: BUNDLE, kind: 'files' } })
    .catch(ignoreStatus(409));
  if (created) return;
  await client.call('changeZone', {
    params: { org, zone: BUNDLE },
    body: { ...common, now: true },
  });
}
