import { printable } from '@tidemark/contracts';
import { collect } from '../collect.ts';
import { connectAsOperator } from '../connection.ts';
import type { Context } from '../context.ts';
import { confirm } from '../terminal/confirm.ts';

export async function revokeNode({ flags, output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const node = await client.call('getNode', { params: { node: name } });
  if (node.revoked_at === null) {
    const nodes = await collect(client.list('listNodes'));
    const inPool = nodes.filter((other) => other.pool === node.pool && other.revoked_at === null);
    if (inPool.every((other) => other.id === node.id)) {
      output.warn(lastNodeWarning(node.pool));
      if (!flags.yes) await confirm(`Revoke ${node.name}, the last node of pool ${node.pool}?`);
    }
  }
  const revoked = await client.call('revokeNode', { params: { node: node.id } });
  output.result(revoked, () => printable(`Revoked node ${revoked.name}.`));
}

export function lastNodeWarning(pool: string): string {
  return `This takes the last node of pool ${printable(pool)}: zones served only there go dark.`;
}
