import { printable } from '@tidemark/contracts';
import { connectAsOperator } from '../connection.ts';
import type { Context } from '../context.ts';

export async function createNode({ flags, output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const node = await client.call('createNode', { body: { name, pool: flags.pool } });
  output.secret(node, printable(`Created node ${node.name} in pool ${node.pool}.`));
}

export async function moveNode({ output }: Context, name: string, pool: string): Promise<void> {
  const client = await connectAsOperator();
  const node = await client.call('moveNode', { params: { node: name }, body: { pool } });
  output.result(node, () => printable(`Node ${node.name} is now in pool ${node.pool}.`));
}

export async function rotateNode({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const node = await client.call('rotateNodeToken', { params: { node: name } });
  output.secret(node, printable(`Node ${node.name} has a new token; the old one no longer works.`));
}

export async function deleteNode({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  await client.call('deleteNode', { params: { node: name } });
  output.result({ deleted: name }, () => printable(`Deleted node ${name}.`));
}
