import type { TidemarkClient } from '@tidemark/client';
import { count, type FleetNode, printable } from '@tidemark/contracts';
import pMap from 'p-map';
import { CommandError, EXIT } from '../../exit.ts';
import { connectAsOperator } from '../connection.ts';
import type { Context } from '../context.ts';
import { confirm } from '../terminal/confirm.ts';
import { countHidden, formatSeconds, listNames, MOST_ROWS } from '../terminal/format.ts';
import { formatTable } from '../terminal/table.ts';
import { parseDuration } from '../values.ts';
import { lastNodeWarning } from './take-out.ts';

const CONCURRENT_REVOCATIONS = 4;

export async function pruneNodes(context: Context): Promise<void> {
  const { flags, output } = context;
  const silentForMs = parseDuration('--silent-for', flags.silentFor ?? '');
  // The node must also be offline, or a time below the poll interval would match healthy nodes.
  const isSilent = (node: FleetNode): boolean =>
    node.status === 'offline' && !node.maintenance && node.silent_seconds * 1000 > silentForMs;
  const client = await connectAsOperator();
  const query = { pool: flags.pool };

  const { nodes: fleet } = await client.call('getFleet', { query });
  const silent = fleet.filter(isSilent);
  output.addToDocument({ silent, revoked: [] });
  if (silent.length === 0) {
    output.printSentence(`No offline node has been silent for more than ${flags.silentFor}.`);
    return;
  }

  const emptied = poolsEmptiedBy(silent, fleet);
  const table = formatSilentNodes(context, silent);
  if (flags.yes || flags.dryRun) output.print(table);
  else output.warn(table);
  output.warn(emptied.map(lastNodeWarning));
  if (flags.dryRun)
    return output.print(`Dry run: this would revoke ${count(silent.length, 'node')}.`);
  if (!flags.yes) {
    const emptying = emptied.length > 0 ? `, leaving no node in ${listNames(emptied)}` : '';
    await confirm(`Revoke ${count(silent.length, 'node')}${emptying}?`);
  }

  // A node may have come back while the confirmation prompt was open.
  const { nodes: fleetNow } = await client.call('getFleet', { query });
  const agreed = new Set(silent.map((node) => node.node_id));
  const toRevoke = fleetNow.filter((node) => agreed.has(node.node_id) && isSilent(node));
  const surprise = poolsEmptiedBy(toRevoke, fleetNow).find((pool) => !emptied.includes(pool));
  if (surprise !== undefined && !flags.yes) {
    const message = `The fleet changed: this would now empty pool ${surprise}. Nothing was revoked.`;
    throw new CommandError(message, EXIT.conflict);
  }
  if (toRevoke.length < silent.length) {
    output.print(`Kept ${count(silent.length - toRevoke.length, 'node')} that changed meanwhile.`);
  }
  await revokeAll(context, client, toRevoke);
}

async function revokeAll(
  { flags, output }: Context,
  client: TidemarkClient,
  nodes: FleetNode[],
): Promise<void> {
  const revoked: string[] = [];
  const failures: unknown[] = [];
  // Requests in flight are awaited after a failure, so that the list of revoked nodes is whole.
  async function revoke(node: FleetNode): Promise<void> {
    if (failures.length > 0) return;
    await client.call('revokeNode', { params: { node: node.node_id } }).then(
      () => revoked.push(node.name),
      (error: unknown) => failures.push(error),
    );
  }
  await pMap(nodes, revoke, { concurrency: CONCURRENT_REVOCATIONS });

  output.addToDocument({ revoked });
  const names = revoked.length > 0 ? `: ${printable(listNames(revoked, flags.all))}` : '';
  output.print(`Revoked ${count(revoked.length, 'node')}${names}.`);
  if (failures.length > 0) throw failures[0];
}

function formatSilentNodes({ flags, output }: Context, nodes: FleetNode[]): string[] {
  const mostRows = flags.all ? Infinity : MOST_ROWS;
  const rows = nodes
    .slice(0, mostRows)
    .map((node) => [
      node.name,
      node.pool,
      formatSeconds(node.silent_seconds),
      node.last_seen_at ?? 'never',
    ]);
  return [
    ...formatTable(output.colors, ['NODE', 'POOL', 'SILENT FOR', 'LAST POLL'], rows),
    ...countHidden(nodes.slice(mostRows)),
  ];
}

function poolsEmptiedBy(leaving: FleetNode[], fleet: FleetNode[]): string[] {
  const leavingIds = new Set(leaving.map((node) => node.node_id));
  const emptied = new Set(leaving.map((node) => node.pool));
  for (const node of fleet) {
    if (node.status !== 'revoked' && !leavingIds.has(node.node_id)) emptied.delete(node.pool);
  }
  return [...emptied];
}
