import type { TidemarkClient } from '@tidemark/client';
import type { Pool } from '@tidemark/contracts';
import { connectWidely } from '../connection.ts';
import type { Context } from '../context.ts';
import { printTable } from '../terminal/table.ts';

export async function readPools(client: TidemarkClient, org: string | null): Promise<Pool[]> {
  const reading =
    org === null ? client.call('listPools') : client.call('listOrgPools', { params: { org } });
  return (await reading).items;
}

export async function listPools({ flags, output }: Context): Promise<void> {
  const { client, org } = await connectWidely(flags);
  const items = await readPools(client, org);
  const rows = items.map(({ name, nodes, zones }) => [name, nodes, zones]);
  printTable(output, { items }, ['POOL', 'NODES', 'ZONES'], rows);
}
