import { collect } from '../collect.ts';
import { connectAsOperator } from '../connection.ts';
import type { Context } from '../context.ts';
import { alignColumns, printTable } from '../terminal/table.ts';

export async function listOrgs({ output }: Context): Promise<void> {
  const client = await connectAsOperator();
  const items = await collect(client.list('listOrgs'));
  const rows = items.map((org) => [org.name, org.id, org.created_at]);
  printTable(output, { items }, ['NAME', 'ID', 'CREATED'], rows);
}

export async function showOrg({ output }: Context, name: string): Promise<void> {
  const client = await connectAsOperator();
  const org = await client.call('getOrg', { params: { org: name } });
  output.result(org, () =>
    alignColumns([
      ['Name', org.name],
      ['Id', org.id],
      ['Created', org.created_at],
    ]),
  );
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
