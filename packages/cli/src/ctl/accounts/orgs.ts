import { describeRights } from '@tidemark/client';
import { type Org, QueryBoolean, type UpdateOrg } from '@tidemark/contracts';
import { collect } from '../collect.ts';
import { connectAsOperator } from '../connection.ts';
import type { Context } from '../context.ts';
import { alignColumns, printTable } from '../terminal/table.ts';
import { Assignments, parseOptional, parsePools } from '../values.ts';

function describePools({ pools }: Org): string {
  return pools ? pools.join(',') || 'none' : 'any';
}

function describeOrg(org: Org): string[] {
  return alignColumns([
    ['Name', org.name],
    ['Id', org.id],
    ['Created', org.created_at],
    ['Pools', describePools(org)],
    ['May', describeRights(org)],
  ]);
}

export async function listOrgs({ output }: Context): Promise<void> {
  const client = await connectAsOperator();
  const items = await collect(client.list('listOrgs'));
  const rows = items.map((org) => [
    org.name,
    org.id,
    org.created_at,
    describePools(org),
    describeRights(org),
  ]);
  printTable(output, { items }, ['NAME', 'ID', 'CREATED', 'POOLS', 'MAY'], rows);
}

export async function showOrg({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const org = await client.call('getOrg', { params: { org: name } });
  output.result(org, () => describeOrg(org));
}

export async function setOrg({ output }: Context, name: string, args: string[]): Promise<void> {
  const given = new Assignments(args, ['pools', 'create_zones', 'suspended']);
  const pools = given.single('pools');
  const body: UpdateOrg = {
    create_zones: parseOptional(QueryBoolean, 'create_zones', given.single('create_zones')),
    suspended: parseOptional(QueryBoolean, 'suspended', given.single('suspended')),
  };
  if (pools !== undefined) body.pools = pools === '*' ? null : parsePools('pools', pools);
  const client = await connectAsOperator();
  const org = await client.call('updateOrg', { params: { org: name }, body });
  output.result(org, () => describeOrg(org));
}

export async function createOrg({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const org = await client.call('createOrg', { body: { name } });
  output.done(org, `Created organisation ${org.name} with id ${org.id}.`);
}

export async function deleteOrg({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  await client.call('deleteOrg', { params: { org: name } });
  output.done({ deleted: name }, `Deleted organisation ${name}.`);
}
