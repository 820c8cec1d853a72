import { compareNames, fleetUrgency, type TidemarkClient } from '@tidemark/client';
import { count, type EdgeNode, type FleetNode, printable } from '@tidemark/contracts';
import { CommandError } from '../../exit.ts';
import { connectAsOperator } from '../connection.ts';
import type { Context } from '../context.ts';
import { describeMaintenance } from '../propagation/describe.ts';
import {
  countHidden,
  countStatuses,
  formatSeconds,
  MOST_ROWS,
  statusCell,
} from '../terminal/format.ts';
import type { Colors } from '../terminal/output.ts';
import { alignColumns, type Cell, formatTable, indent, NONE } from '../terminal/table.ts';

const KEEPING_UP = ['synced', 'pending'];

/** The API calls a node synced whatever it rejects or reports. It must not look well for that. */
function healthCell(colors: Colors, { status, reason }: FleetNode): Cell {
  const isHidden = KEEPING_UP.includes(status) && ['rejecting', 'error', 'cloned'].includes(reason);
  return isHidden ? { text: reason, paint: colors.red } : statusCell(colors, status);
}

function remarks(node: FleetNode): string[] {
  const found =
    node.message === `is ${node.status}` || KEEPING_UP.includes(node.reason) ? [] : [node.message];
  if (node.maintenance) found.push(describeMaintenance(node.maintenance));
  if (node.canary) found.push('canary');
  return found;
}

/** Asks once. Null when propagation cannot tell. */
export async function findInFleet(
  client: TidemarkClient,
  node: EdgeNode,
): Promise<FleetNode | null> {
  const asking = client.call('getFleet', { query: { node: node.id }, retries: 0 });
  return (await asking.catch(() => null))?.nodes[0] ?? null;
}

export async function listNodes({ flags, output }: Context): Promise<void> {
  const client = await connectAsOperator();
  const fleet = await client.call('getFleet', { query: { pool: flags.pool } });
  const nodes = fleet.nodes.toSorted(
    (a, b) => fleetUrgency(a) - fleetUrgency(b) || compareNames(a.name, b.name),
  );
  const mostRows = output.isTerminal && !flags.all ? MOST_ROWS : Infinity;

  output.result(fleet, () => [
    ...formatTable(
      output.colors,
      ['NODE', 'STATUS', 'POOL', 'BEHIND', 'LAST POLL', 'AGENT', ''],
      nodes.slice(0, mostRows).map((node) => fleetRow(output.colors, node)),
    ),
    ...countHidden(nodes.slice(mostRows)),
  ]);
  if (!output.json && nodes.length > 0) {
    const { rejecting } = fleet.summary;
    const rejections = rejecting > 0 ? `; ${rejecting} rejecting a zone` : '';
    output.warn(`${count(nodes.length, 'node')}: ${countStatuses(nodes)}${rejections}.`);
  }
}

function fleetRow(colors: Colors, node: FleetNode): Cell[] {
  return [
    node.name,
    statusCell(colors, node.status),
    node.pool,
    node.pending_since && formatSeconds(node.lag_seconds),
    node.last_seen_at ?? 'never',
    node.agent_version,
    remarks(node).join('; '),
  ];
}

export async function showNode({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const fleet = await client.call('getFleet', { query: { node: name } });
  const [node] = fleet.nodes;
  if (node === undefined) throw new CommandError(`There is no node ${JSON.stringify(name)}.`);

  output.result(node, () => [
    ...alignColumns([
      ['Node', node.name],
      ['Id', node.node_id],
      ['Pool', node.pool],
      ['Roles', node.roles.join(', ')],
      ['Status', healthCell(output.colors, node)],
      ['Maintenance', node.maintenance && describeMaintenance(node.maintenance)],
      ['Canary', node.canary ? 'yes' : 'no'],
      ['DNS address', node.dns_address],
      ['HTTP address', node.http_address],
      ['HTTPS address', node.https_address],
      ['Last poll', node.last_seen_at ?? 'never'],
      ['Agent', node.agent_version],
      ['Capabilities', node.capabilities?.join(', ') || NONE],
    ]),
    '',
    ...stuckOn(output.colors, node),
  ]);
}

function stuckOn(colors: Colors, node: FleetNode): string[] {
  if (node.status === 'revoked') return ['It is revoked, and no wait needs it.'];
  const sentences = node.reason === 'synced' ? [] : [`It ${node.message}.`];
  if (node.status === 'offline') {
    sentences.push(`It has been silent for ${formatSeconds(node.silent_seconds)}.`);
  }
  if (node.changes_behind === null) sentences.push('It has confirmed no known configuration.');
  else if (node.changes_behind > 0) {
    sentences.push(`It is ${count(node.changes_behind, 'change')} behind.`);
  }

  const lines = [
    ...sentences.map(printable),
    ...rejections(colors, node),
    ...backlog(colors, node),
  ];
  return lines.length > 0 ? lines : ['It is stuck on nothing.'];
}

function rejections(colors: Colors, node: FleetNode): string[] {
  if (node.rejected.length === 0) return [];
  const rows = node.rejected.map((rejection) => [
    rejection.zone ?? rejection.zone_id,
    rejection.version,
    rejection.serving_version,
    rejection.reason,
  ]);
  const table = formatTable(colors, ['ZONE', 'REJECTED', 'SERVING', 'REASON'], rows);
  return ['Zones that it rejects:', ...indent(table)];
}

function backlog(colors: Colors, { behind = [], behind_count = 0 }: FleetNode): string[] {
  if (behind.length === 0) return [];
  const rows = behind.map((zone) => [
    zone.zone,
    statusCell(colors, zone.status),
    zone.applied_version,
    zone.desired_version,
    zone.pending_since,
  ]);
  const table = formatTable(colors, ['ZONE', 'STATUS', 'APPLIED', 'DESIRED', 'SINCE'], rows);
  const part = behind_count > behind.length ? ` (${behind.length} of ${behind_count})` : '';
  return [`Zones that it is behind on${part}:`, ...indent(table)];
}
