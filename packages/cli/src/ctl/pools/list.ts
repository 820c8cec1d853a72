import type { Pool } from '@tidemark/contracts';
import { connectWidely, type WideConnection } from '../connection.ts';
import type { Context } from '../context.ts';
import { printTable } from '../terminal/table.ts';

export async function readPools({ client, org }: WideConnection): Promise<Pool[]> {
  const reading =
    org === null ? client.call('listPools') : client.call('listOrgPools', { params: { org } });
  return (await reading).items;
}

export async function listPools({ flags, output }: Context): Promise<void> {
  const items = await readPools(await connectWidely(flags));
  const rows = items.map(({ name, nodes, zones }) => [name, nodes, zones]);
  printTable(output, { items }, ['POOL', 'NODES', 'ZONES'], rows);
}
