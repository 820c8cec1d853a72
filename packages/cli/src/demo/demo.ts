import { rm } from 'node:fs/promises';
import { followRollout } from '../ctl/rollouts/follow.ts';
import type { RolloutBody } from '../ctl/rollouts/plan.ts';
import { Output } from '../ctl/terminal/output.ts';
import { CommandError } from '../exit.ts';
import { type LocalFlags, type LocalStack, withLocalStack } from '../server/local-stack.ts';
import { welcomeAndStay } from '../server/welcome.ts';
import { BUNDLE, bundlesOf, resetBundle } from './bundle.ts';
import { startFolderAgent } from './fleet.ts';
import { CHECK_AT_ORIGIN, startOrigin } from './origins.ts';
import { type RealEdges, startRealEdges } from './real-edges.ts';
import { resetZone } from './reset-zone.ts';
import { showAllStatuses } from './statuses.ts';

const ZONE = 'example.com';
const WAIT_MS = 90_000;
/** Far shorter than is wise for a real site. */
const BAKE = '0.5s';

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

function examplesWith(brokenOrigin: string): string[] {
  return [
    `ctl records set ${ZONE} www/A content=203.0.113.20 --reason "Move www" --yes --wait`,
    `ctl zones set ${ZONE} origin=${brokenOrigin} --yes --rollout --wait`,
    `ctl zones set ${ZONE} waf_level=high --reason "Raise WAF level" --yes --wait=180s`,
    `ctl zones set ${ZONE} pools=eu,us --yes --wait=90`,
    `ctl zones propagation ${ZONE}`,
    `ctl zones propagation ${BUNDLE}`,
  ];
}

async function startFleet(stack: LocalStack): Promise<void> {
  for (const [place, node] of NODES.entries()) {
    // Each stands for a server that takes its own time to reload, so a change can be seen to spread.
    const reloadSeconds = (((place * 5) % NODES.length) + 1) / 10;
    await startFolderAgent(stack, node, {
      reload: `sleep ${reloadSeconds}`,
      verify: CHECK_AT_ORIGIN,
      bundles: bundlesOf(stack, node),
    });
  }
  console.log(`Started ${NODES.length} agents; their zone files are under ${stack.demoDir}`);
}

async function showRollouts(
  { client, connection, signal }: LocalStack,
  { origin, brokenOrigin }: { origin: string; brokenOrigin: string },
  real: RealEdges | null,
): Promise<void> {
  const { org } = connection;
  const params = { org, zone: ZONE };
  const wait = { timeoutMs: WAIT_MS, ignoreOffline: true, signal };
  const pools = Object.keys(NODES_BY_POOL);
  const reset = await resetZone(client, org, { name: ZONE, pools, origin, records: RECORDS });
  const version = (await real?.serveHttps(ZONE)) ?? reset.version;
  const settled = await client.waitForPropagation({ ...params, ...wait, version });
  if (settled.outcome !== 'done') throw new CommandError(`The fleet did not take ${ZONE}.`);

  async function rollOut(change: RolloutBody): Promise<void> {
    const body = { ...change, bake: BAKE, replace: true };
    const rollout = await client.call('startRollout', { params, body });
    await followRollout({ client, org }, rollout, wait, new Output());
  }

  console.log(`\nA bad change: rolling out an origin that is broken, ${brokenOrigin}.`);
  await rollOut({ settings: { origin: brokenOrigin }, reason: 'Move to the new origin' });

  const content = ['203.0.113.11'];
  console.log(`\nA good change: rolling out ${content[0]} for www.${ZONE}.`);
  const changes = [{ op: 'set' as const, name: 'www', type: 'A', content }];
  await rollOut({ changes, reason: 'Point www at a new address' });
}

export function demo(flags: LocalFlags & { real?: boolean }): Promise<void> {
  return withLocalStack(flags, async (stack) => {
    await rm(stack.demoDir, { recursive: true, force: true });
    const origin = await startOrigin(stack, 200, 'Hello from the origin.');
    const brokenOrigin = await startOrigin(stack, 502, 'This origin is broken.');
    const real = flags.real ? await startRealEdges(stack, NODES) : null;
    if (!real) await startFleet(stack);
    await resetBundle(stack, Object.keys(NODES_BY_POOL));
    await showRollouts(stack, { origin, brokenOrigin }, real);
    showAllStatuses(stack);
    await welcomeAndStay(stack, examplesWith(brokenOrigin), real?.examples(ZONE));
  });
}
