import {
  type MoveNode,
  NodeAddress,
  NodeAddresses,
  printable,
  QueryBoolean,
} from '@tidemark/contracts';
import { connectAsOperator } from '../connection.ts';
import type { Context } from '../context.ts';
import { Assignments, parseDuration, parseOptional, parseWith } from '../values.ts';
import { findInFleet } from './read.ts';

const ADDRESS_FIELDS = NodeAddresses.keyof().options;

export async function createNode({ flags, output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const node = await client.call('createNode', { body: { name, pool: flags.pool } });
  output.secret(node, `Created node ${node.name} in pool ${node.pool}.`);
}

export async function setNode({ output }: Context, name: string, args: string[]): Promise<void> {
  const given = new Assignments(args, ['canary', 'tls_keys', ...ADDRESS_FIELDS]);
  const body: MoveNode = {
    canary: parseOptional(QueryBoolean, 'canary', given.single('canary')),
    tls_keys: parseOptional(QueryBoolean, 'tls_keys', given.single('tls_keys')),
  };
  const fields = ADDRESS_FIELDS.filter((field) => given.single(field) !== undefined);
  for (const field of fields) {
    const text = given.single(field);
    body[field] = text ? parseWith(NodeAddress, field, text) : null;
  }
  const client = await connectAsOperator();
  const node = await client.call('moveNode', { params: { node: name }, body });

  const facts = fields.map((field) =>
    node[field] ? `has ${field} ${node[field]}` : `has no ${field}`,
  );
  if (body.tls_keys !== undefined) {
    facts.unshift(`${node.tls_keys ? 'may' : 'may not'} fetch its pool's private keys`);
  }
  if (body.canary !== undefined) facts.unshift(`is ${node.canary ? 'a' : 'not a'} canary`);
  output.result(node, () => facts.map((fact) => printable(`Node ${node.name} ${fact}.`)));
}

export async function drainNode({ flags, output }: Context, name: string): Promise<void> {
  const body = { for: parseDuration('--for', flags.for ?? '') / 1000, reason: flags.reason };
  const client = await connectAsOperator();
  const node = await client.call('drainNode', { params: { node: name }, body });
  const until = node.maintenance?.until ?? 'now';
  output.done(node, `Node ${node.name} is drained until ${until}. Verdicts leave it out.`);
  // The drain is done, whether or not this can be asked.
  if ((await findInFleet(client, node))?.peers_in_service === 0) {
    output.warnSentence(
      `No node of pool ${node.pool} is in service now, so its traffic has nowhere to go.`,
    );
  }
}

export async function resumeNode({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const params = { node: name };
  const { maintenance } = await client.call('getNode', { params });
  const node = await client.call('resumeNode', { params });
  const state = maintenance
    ? 'counts again. Its health check passes once it has caught up'
    : 'is not drained';
  output.done(node, `Node ${node.name} ${state}.`);
}

export async function rotateNode({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const node = await client.call('rotateNodeToken', { params: { node: name } });
  output.secret(node, `Node ${node.name} has a new token; the old one no longer works.`);
}

export async function deleteNode({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  await client.call('deleteNode', { params: { node: name } });
  output.done({ deleted: name }, `Deleted node ${name}.`);
}
