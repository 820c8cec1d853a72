import type { TidemarkClient } from '@tidemark/client';
import {
  count,
  type EdgeNode,
  listSome,
  type NodeImpact,
  PoolName,
  printable,
} from '@tidemark/contracts';
import { collect } from '../collect.ts';
import { connectAsOperator } from '../connection.ts';
import type { Context } from '../context.ts';
import { canAsk, confirm } from '../terminal/confirm.ts';
import { parseWith } from '../values.ts';
import { findInFleet } from './read.ts';

// The commands that take zones from a node.

export function lastNodeWarning(pool: string): string {
  return `This takes the last node of pool ${printable(pool)}: zones served only there go dark.`;
}

function describeImpact(node: EdgeNode, impact: NodeImpact): string[] {
  const { zones_dropped: dropped, zones_unserved: unserved, examples } = impact;
  if (dropped === 0) return [];
  const lines = [
    `${node.name} stops serving ${count(dropped, 'zone')}: ${listSome(examples, Infinity, dropped)}.`,
  ];
  if (unserved > 0) lines.push(`No other node serves ${unserved} of them.`);
  return lines.map(printable);
}

/** A script is only warned, since these commands have never asked it anything. */
async function askIfServing(
  { flags, output }: Context,
  client: TidemarkClient,
  node: EdgeNode,
  warnings: string[],
  question: string,
): Promise<void> {
  if (warnings.length === 0) return;
  // When propagation cannot tell, the node is taken to be live.
  if ((await findInFleet(client, node))?.status === 'offline') return;
  output.warn(warnings);
  if (!flags.yes && canAsk()) await confirm(question);
}

export async function moveNode(context: Context, name: string, typedPool: string): Promise<void> {
  const pool = parseWith(PoolName, 'pool', typedPool);
  const client = await connectAsOperator();
  const node = await client.call('getNode', { params: { node: name } });
  const params = { node: node.id };
  const impact = await client.call('getNodeImpact', { params, query: { pool } });
  const warnings = describeImpact(node, impact);
  if (warnings.length > 0 && impact.zones_after === 0) {
    warnings.push(`No zone is in pool ${pool}, so the node will serve nothing. Is the name right?`);
  }
  const question = `Move ${node.name} from ${node.pool} to ${pool}?`;
  await askIfServing(context, client, node, warnings, question);

  const moved = await client.call('moveNode', { params, body: { pool } });
  context.output.done(moved, `Node ${moved.name} is now in pool ${moved.pool}.`);
}

async function isLastOfPool(client: TidemarkClient, node: EdgeNode): Promise<boolean> {
  if (node.revoked_at !== null) return false;
  const nodes = await collect(client.list('listNodes'));
  return !nodes.some(
    ({ id, pool, revoked_at }) => id !== node.id && pool === node.pool && !revoked_at,
  );
}

export async function revokeNode(context: Context, name: string): Promise<void> {
  const { flags, output } = context;
  const client = await connectAsOperator();
  const node = await client.call('getNode', { params: { node: name } });
  const params = { node: node.id };
  const warnings = describeImpact(node, await client.call('getNodeImpact', { params }));
  if (await isLastOfPool(client, node)) {
    output.warn([...warnings, lastNodeWarning(node.pool)]);
    if (!flags.yes) await confirm(`Revoke ${node.name}, the last node of pool ${node.pool}?`);
  } else {
    const question = `Revoke ${node.name}? That cannot be undone.`;
    await askIfServing(context, client, node, warnings, question);
  }

  const revoked = await client.call('revokeNode', { params });
  output.done(revoked, `Revoked node ${revoked.name}.`);
}
