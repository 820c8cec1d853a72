import type { TidemarkClient } from '@tidemark/client';
import { count, type Pool, PoolName, type Zone } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { connectWidely, type WideConnection } from '../connection.ts';
import type { Context } from '../context.ts';
import { usageError } from '../failure.ts';
import { waitForMany } from '../propagation/wait-many.ts';
import { confirm, needsConfirming } from '../terminal/confirm.ts';
import { listNames } from '../terminal/format.ts';
import { parseChangeSettings, parseWith } from '../values.ts';
import { formatFailures } from '../zone-files/folder-report.ts';
import { changeRequest, type SavedVersion } from '../zones/change.ts';
import { forEachZone } from '../zones/for-each.ts';
import { readZones } from '../zones/list.ts';
import { readPools } from './list.ts';

interface Plan {
  pool: string;
  action: 'add' | 'remove';
  toChange: Zone[];
  /** An earlier run may have changed them, so the verdict covers them too. */
  unchanged: Zone[];
  refused?: Zone[];
}

const ONLINE = ['converged', 'pending', 'lagging'];
const LAST_POOL =
  'No node would serve it any more: for some role, none of another pool is online, undrained and has it. --force goes ahead.';

/** The flags are checked first, so that wrong usage is found before any zone is read. */
async function connect({ flags }: Context): Promise<WideConnection & { pools: Pool[] }> {
  if (flags.pool) throw usageError('--pool is not needed: the wait is for the pool that is named.');
  parseChangeSettings(flags);
  needsConfirming(flags);
  const connection = await connectWidely(flags);
  return { ...connection, pools: await readPools(connection) };
}

function unknownPool(name: string, pools: Pool[]): Error {
  const known = listNames(pools.map((pool) => pool.name));
  return usageError(
    `There is no pool ${name}: a pool exists once a node is in it. There are: ${known}.`,
  );
}

export async function addPool(context: Context, given: string): Promise<ExitCode> {
  const pool = parseWith(PoolName, 'pool', given);
  const like = parseWith(PoolName, '--like', context.flags.like ?? '');
  if (like === pool) throw usageError('--like must name another pool.');
  const { pools, ...connection } = await connect(context);
  if (!pools.some(({ name }) => name === like)) throw unknownPool(like, pools);
  if (!pools.some(({ name, nodes }) => name === pool && nodes > 0)) {
    throw usageError(
      `No node is in pool ${pool}, so nothing would be served there. Join one first.`,
    );
  }

  const zones = await readZones(connection, { pool: like });
  if (zones.length === 0) throw usageError(`No zone is in pool ${like}.`);
  const toChange = zones.filter((zone) => !zone.pools.includes(pool));
  const unchanged = zones.filter((zone) => zone.pools.includes(pool));
  return carryOut(context, connection.client, { pool, action: 'add', toChange, unchanged });
}

export async function removePool(context: Context, given: string): Promise<ExitCode> {
  const pool = parseWith(PoolName, 'pool', given);
  const { pools, ...connection } = await connect(context);
  const unchanged = await readZones(connection, { former_pool: pool });
  if (unchanged.length === 0 && !pools.some(({ name }) => name === pool))
    throw unknownPool(pool, pools);

  const zones = await readZones(connection, { pool });
  const { client } = connection;
  const refused = context.flags.force ? [] : await findServedOnlyBy(context, client, pool, zones);
  const staying = new Set(refused);
  const toChange = zones.filter((zone) => !staying.has(zone));
  return carryOut(context, client, { pool, action: 'remove', toChange, unchanged, refused });
}

async function findServedOnlyBy(
  { output }: Context,
  client: TidemarkClient,
  pool: string,
  zones: Zone[],
): Promise<Zone[]> {
  async function check(zone: Zone): Promise<Zone[]> {
    const answer = await client.call('getPropagation', {
      params: { org: zone.org_id, zone: zone.zone_id },
    });
    const serving = answer.nodes.filter(
      (node) => node.applied_version !== null && !node.maintenance,
    );
    const others = serving.filter((node) => node.pool !== pool && ONLINE.includes(node.status));
    const rolesLeft = new Set(others.flatMap(({ roles }) => roles));
    const leaving = serving.filter((node) => node.pool === pool).flatMap(({ roles }) => roles);
    const isServedOutside = others.length > 0 && leaving.every((role) => rolesLeft.has(role));
    return isServedOutside ? [] : [zone];
  }
  const found = await forEachZone(output, 'Checked', zones, check, ({ name }, detail) => {
    throw new CommandError(
      `Cannot tell which nodes serve ${name}, so nothing was changed. ${detail}`,
    );
  });
  return found.flat();
}

function printPlan({ flags, output }: Context, { pool, action, toChange, unchanged }: Plan): void {
  const orgs = count(new Set(toChange.map((zone) => zone.org_id)).size, 'organisation');
  const names = toChange.map((zone) => zone.name);
  const verb = action === 'add' ? `Add pool ${pool} to` : `Remove pool ${pool} from`;
  if (names.length > 0)
    output.printSentence(
      `${verb} ${count(names.length, 'zone')} of ${orgs}: ${listNames(names, flags.all)}`,
    );
  if (unchanged.length > 0) output.print(`Already done: ${count(unchanged.length, 'zone')}.`);
}

async function carryOut(context: Context, client: TidemarkClient, plan: Plan): Promise<ExitCode> {
  const { flags, output } = context;
  const { reason, wait } = parseChangeSettings(flags);
  const { pool, action, toChange, refused = [] } = plan;
  const failures = refused.map(({ name }) => ({ file: name, detail: LAST_POOL }));

  async function change({ org_id: org, zone_id, version }: Zone): Promise<SavedVersion> {
    // The pool that it was to fall back on may have been removed meanwhile.
    const request = changeRequest(org, zone_id, { ifMatch: action === 'remove' ? version : null });
    const body = { [`${action}_pools`]: [pool], reason };
    return { ...(await client.call('updateZone', { ...request, body })), org };
  }

  printPlan(context, plan);
  if (needsConfirming(flags) && toChange.length > 0) {
    output.warn(formatFailures(context, failures));
    await confirm(`Change ${count(toChange.length, 'zone')}?`);
  }
  const toSave = flags.dryRun ? [] : toChange;
  const saved = await forEachZone(output, 'Changed', toSave, change, ({ name }, detail) =>
    failures.push({ file: name, detail }),
  );
  const changed = flags.dryRun ? toChange.map(({ name }) => name) : saved.map(({ zone }) => zone);
  const unchanged = plan.unchanged.map(({ name }) => name);
  output.addToDocument({
    pool,
    dry_run: flags.dryRun === true,
    changed,
    unchanged,
    failures: failures.map(({ file, detail }) => ({ zone: file, detail })),
  });
  output.warn(formatFailures(context, failures));
  const counts = `${changed.length} ${flags.dryRun ? 'to change' : 'changed'}, ${unchanged.length} unchanged, ${failures.length} failed`;
  output.print(`${flags.dryRun ? 'Dry run' : 'Zones'}: ${counts}.`);

  // A verdict on some of the zones would pass for one on the pool.
  if (failures.length > 0) {
    output.warn('Fix the cause and run this again; zones that are done are left alone.');
    return EXIT.error;
  }
  const earlier = plan.unchanged.map(({ org_id: org, zone_id, name: zone, version }) => {
    return { org, zone_id, zone, version, change_id: null };
  });
  const versions = [...saved, ...earlier];
  if (wait === null || versions.length === 0) return EXIT.done;
  const isLeavingPool = action === 'remove';
  return waitForMany(context, client, versions, { ...wait, pool, isLeavingPool });
}
