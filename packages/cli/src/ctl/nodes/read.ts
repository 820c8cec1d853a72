import { compareNames, fleetUrgency } from '@tidemark/client';
import { type FleetNode, printable } from '@tidemark/contracts';
import { CommandError } from '../../exit.ts';
import { connectAsOperator } from '../connection.ts';
import type { Context } from '../context.ts';
import { describeMaintenance } from '../propagation/describe.ts';
import {
  count,
  countHidden,
  countStatuses,
  formatSeconds,
  MOST_ROWS,
  NONE,
  statusCell,
} from '../terminal/format.ts';
import type { Colors } from '../terminal/output.ts';
import { alignColumns, type Cell, formatTable, indent } from '../terminal/table.ts';

const CLONED = 'two processes poll with its token';

function remarks(node: FleetNode): string[] {
  const found: string[] = [];
  if (node.cloned) found.push(CLONED);
  if (node.rejected_count > 0) found.push(`rejects ${count(node.rejected_count, 'zone')}`);
  if (node.config_error !== null)
    found.push(`cannot apply its configuration: ${node.config_error}`);
  if (node.maintenance) found.push(describeMaintenance(node.maintenance));
  if (node.canary) found.push('canary');
  return found;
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
    node.pending_since === null ? NONE : formatSeconds(node.lag_seconds),
    node.last_seen_at ?? 'never',
    node.agent_version ?? NONE,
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
      ['Status', statusCell(output.colors, node.status)],
      ['Maintenance', node.maintenance ? describeMaintenance(node.maintenance) : NONE],
      ['Canary', node.canary ? 'yes' : 'no'],
      ['DNS address', node.dns_address ?? NONE],
      ['HTTP address', node.http_address ?? NONE],
      ['HTTPS address', node.https_address ?? NONE],
      ['Last poll', node.last_seen_at ?? 'never'],
      ['Agent', node.agent_version ?? NONE],
      ['Capabilities', node.capabilities?.join(', ') || NONE],
    ]),
    '',
    ...stuckOn(output.colors, node),
  ]);
}

function stuckOn(colors: Colors, node: FleetNode): string[] {
  if (node.status === 'revoked') return ['It is revoked, and no wait needs it.'];
  const sentences: string[] = [];
  if (node.status === 'offline') {
    sentences.push(`It has been silent for ${formatSeconds(node.silent_seconds)}.`);
  }
  if (node.cloned) sentences.push(`It may have been cloned: ${CLONED}.`);
  if (node.config_error !== null) {
    sentences.push(`It cannot apply its configuration: ${node.config_error}`);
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
    String(rejection.version),
    String(rejection.serving_version ?? NONE),
    rejection.reason,
  ]);
  const table = formatTable(colors, ['ZONE', 'REJECTED', 'SERVING', 'REASON'], rows);
  return [`It rejects ${count(node.rejected_count, 'zone')}:`, ...indent(table)];
}

function backlog(colors: Colors, { behind = [] }: FleetNode): string[] {
  if (behind.length === 0) return [];
  const rows = behind.map((zone) => [
    zone.zone,
    statusCell(colors, zone.status),
    String(zone.applied_version ?? NONE),
    String(zone.desired_version),
    zone.pending_since ?? NONE,
  ]);
  const table = formatTable(colors, ['ZONE', 'STATUS', 'APPLIED', 'DESIRED', 'SINCE'], rows);
  return ['Zones that it is behind on (100 at most):', ...indent(table)];
}
