import { rm } from 'node:fs/promises';
import { TidemarkClient } from '@tidemark/client';
import { followWait } from '../ctl/propagation/follow-wait.ts';
import { CommandError } from '../exit.ts';
import type { LocalFlags } from '../server/local-flags.ts';
import { demoDir, type LocalStack, withLocalStack } from '../server/local-stack.ts';
import { untilAborted } from '../server/shutdown.ts';
import { printWelcome } from '../server/welcome.ts';
import { startFolderAgent } from './fleet.ts';
import { startRealEdges } from './real-edges.ts';
import { resetZone } from './reset-zone.ts';
import { showAllStatuses } from './statuses.ts';

const ZONE = 'example.com';
const WAIT_MS = 90_000;

const NODES_BY_POOL = {
  default: ['mad-1', 'mad-2', 'bcn-1', 'lis-1'],
  eu: ['fra-1', 'ams-1', 'lon-1', 'par-1'],
  us: ['nyc-1', 'chi-1', 'dal-1', 'sfo-1'],
};

const NODES = Object.entries(NODES_BY_POOL).flatMap(([pool, names]) =>
  names.map((name) => ({ name, pool })),
);

const RECORDS = [
  { name: '@', type: 'A', content: ['203.0.113.10'] },
  { name: 'www', type: 'A', content: ['203.0.113.10'] },
  { name: '@', type: 'TXT', content: ['v=spf1 -all'] },
];

const EXAMPLES = [
  `ctl records set ${ZONE} www/A content=203.0.113.20 --reason "Move www" --yes --wait`,
  `ctl zones set ${ZONE} waf_level=high --reason "Raise WAF level" --yes --wait=180s`,
  `ctl zones set ${ZONE} pools=eu,us --yes --wait=90`,
  `ctl zones propagation ${ZONE}`,
];

async function startFleet(stack: LocalStack): Promise<void> {
  for (const [place, node] of NODES.entries()) {
    // Each stands for a server that takes its own time to reload, so a change can be seen to spread.
    const reloadSeconds = (((place * 5) % NODES.length) + 1) / 10;
    await startFolderAgent(stack, node, { reload: `sleep ${reloadSeconds}` });
  }
  console.log(`Started ${NODES.length} agents; their zone files are under ${demoDir(stack)}`);
}

async function showAChange(
  { connection, signal }: LocalStack,
  origin: string | null,
): Promise<void> {
  const { org } = connection;
  const client = new TidemarkClient(connection);
  const wait = { org, zone: ZONE, timeoutMs: WAIT_MS, ignoreOffline: true, signal };
  const pools = Object.keys(NODES_BY_POOL);
  const opening = await resetZone(client, org, { name: ZONE, pools, origin, records: RECORDS });
  const settled = await client.waitForPropagation({ ...wait, version: opening.version });
  if (settled.outcome !== 'done') throw new CommandError(`The fleet did not take ${ZONE}.`);

  const params = { org, zone: ZONE, name: 'www', type: 'A' };
  const body = { content: ['203.0.113.11'], reason: 'Point www at a new address' };
  const { version } = await client.call('putRecordSet', { params, body });
  console.log(`\nChanged www.${ZONE} to ${body.content[0]}, as version ${version}. Who has it?`);
  await followWait(client, { ...wait, version });
}

export function demo(flags: LocalFlags & { real?: boolean }): Promise<void> {
  return withLocalStack(flags, async (stack) => {
    await rm(demoDir(stack), { recursive: true, force: true });
    const real = flags.real ? await startRealEdges(stack, NODES) : null;
    if (!real) await startFleet(stack);
    await showAChange(stack, real?.origin ?? null);
    showAllStatuses(stack);
    await stack.publishConnection();
    await printWelcome(stack, EXAMPLES, real?.examples(ZONE));
    await untilAborted(stack.signal);
  });
}
