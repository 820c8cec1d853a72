import { join } from 'node:path';
import { findPrograms, freePort } from '@tidemark/embedded';
import { buildRelease } from '../../compatibility/cross-release/build-releases.ts';
import { RELEASES } from '../../compatibility/cross-release/releases.ts';
import { type Launch, launcherOf, startCommand } from '../../support/processes.ts';
import { zoneName } from '../seed.ts';
import {
  addCertificates,
  EDGE_PROGRAMS,
  proxyZones,
  requireSynced,
  startEdge,
} from '../systems/edge.ts';
import { startTidemark, type Tidemark } from '../systems/tidemark.ts';
import { type Finding, formatCount, ratioOf, Scope, timeMs } from '../tools.ts';

const EARLIER = RELEASES.find(({ version }) => version === '0.2.0');
const TURNS = 3;

/** Each start is a new node, and the only one in the pool. */
function timeStart(tidemark: Tidemark, launch: Launch): Promise<number> {
  return Scope.run(async (scope) => {
    const { stack, waitFor } = tidemark;
    const { operator } = stack;
    const params = { node: 'new' };
    const { token } = await operator.call('createNode', { body: { name: 'new', pool: 'default' } });
    scope.defer(() => operator.call('deleteNode', { params }));
    scope.defer(() => operator.call('revokeNode', { params }));
    await operator.call('moveNode', { params, body: { tls_keys: true } });
    const nginx = { listen_tls: `127.0.0.1:${await freePort()}` };
    // Through the ingress, since keys come from config.
    await startEdge(scope, stack.url, token, nginx, launch);
    const tookMs = await timeMs(() => waitFor(zoneName(0), 2));
    await requireSynced(tidemark, 'new');
    return tookMs;
  });
}

/** From an empty disk to confirmed. The earlier release's agent polls today's control plane. */
export function measureFirstStart(): Promise<Finding[]> {
  return Scope.run(async (outer) => {
    await findPrograms(EDGE_PROGRAMS);
    const release = join(await outer.tempDir(), 'release');
    await buildRelease(EARLIER.commit, release);
    const startEarlier = launcherOf(release);

    const findings: Finding[] = [];
    for (const [zones, what, prepare] of [
      [8000, 'proxied zones', proxyZones],
      [5000, 'certificates', addCertificates],
    ] as const) {
      const [ours, earlier] = [[], []];
      await Scope.run(async (scope) => {
        const tidemark = await startTidemark(scope, { nodes: 1, zones });
        await tidemark.stack.operator.call('revokeNode', { params: { node: 'node-0' } });
        await prepare(tidemark, zones, `http://127.0.0.1:${await freePort()}`);
        for (let turn = 0; turn < TURNS; turn++) {
          ours.push(await timeStart(tidemark, startCommand));
          earlier.push(await timeStart(tidemark, startEarlier));
        }
      });
      const measure = `A first start with ${formatCount(zones)} ${what}, against ${EARLIER.version}`;
      findings.push(ratioOf(measure, ours, earlier, 0.33));
    }
    return findings;
  });
}
