import type { RecordEdit } from '@tidemark/contracts';
import type { ExitCode } from '../../exit.ts';
import { collect } from '../collect.ts';
import { connectToOrg } from '../connection.ts';
import type { Context } from '../context.ts';
import { usageError } from '../failure.ts';
import { formatTable } from '../terminal/table.ts';
import { Assignments, parseDuration } from '../values.ts';
import { runChange } from './change.ts';

interface RecordKey {
  name: string;
  type: string;
}

/** Splits at the last slash: classless reverse names such as `0/25` have one of their own. */
function parseRecordKey(text: string): RecordKey {
  const [, name, type] = /^(.+)\/([a-z][a-z0-9]*)$/i.exec(text) ?? [];
  if (name !== undefined && type !== undefined) return { name, type };
  throw usageError(
    `${JSON.stringify(text)} is not name/TYPE; write it like www/A, or @/MX for the apex`,
  );
}

function parseContent(given: Pick<Assignments<'content'>, 'all'>): string[] {
  const content = given.all('content');
  if (content.length === 0) throw usageError('Give at least one content=VALUE.');
  return content;
}

function parseRecordData(args: string[]): { content: string[]; ttl: number | undefined } {
  const given = new Assignments(args, ['content', 'ttl']);
  const ttlText = given.single('ttl');
  const ttl = ttlText === undefined ? undefined : parseDuration('ttl', ttlText) / 1000;
  if (ttl !== undefined && !Number.isInteger(ttl)) {
    throw usageError(`ttl: ${JSON.stringify(ttlText)} is not a whole number of seconds`);
  }
  return { content: parseContent(given), ttl };
}

export async function listRecords(context: Context, zone: string, only?: string): Promise<void> {
  const { flags, output } = context;
  const key = only === undefined ? null : parseRecordKey(only);
  const { client, org } = await connectToOrg(flags);
  const items = key
    ? [await client.call('getRecordSet', { params: { org, zone, ...key } })]
    : await collect(client.list('listRecords', { params: { org, zone } }));

  output.result({ items }, () =>
    formatTable(
      output.colors,
      ['NAME', 'TYPE', 'TTL', 'CONTENT'],
      items.flatMap((set) => set.content.map((value) => [set.name, set.type, `${set.ttl}`, value])),
    ),
  );
}

export function setRecordSet(
  context: Context,
  zone: string,
  record: string,
  args: string[],
): Promise<ExitCode> {
  const key = parseRecordKey(record);
  const data = parseRecordData(args);
  return runChange(context, {
    zone,
    kind: 'update',
    send: (client, request, reason) => {
      const params = { ...request.params, ...key };
      return client.call('putRecordSet', { ...request, params, body: { ...data, reason } });
    },
  });
}

export function deleteRecordSet(context: Context, zone: string, record: string): Promise<ExitCode> {
  const key = parseRecordKey(record);
  return runChange(context, {
    zone,
    kind: 'update',
    send: (client, request, reason) => {
      const params = { ...request.params, ...key };
      return client.call('deleteRecordSet', { ...request, params, body: { reason } });
    },
  });
}

export function addValues(
  context: Context,
  zone: string,
  record: string,
  args: string[],
): Promise<ExitCode> {
  const key = parseRecordKey(record);
  const { content, ttl } = parseRecordData(args);
  const edits = content.map((value): RecordEdit => ({ op: 'add', ...key, value, ttl }));
  return editRecords(context, zone, edits);
}

export function removeValues(
  context: Context,
  zone: string,
  record: string,
  args: string[],
): Promise<ExitCode> {
  const key = parseRecordKey(record);
  const content = parseContent(new Assignments(args, ['content']));
  const edits = content.map((value): RecordEdit => ({ op: 'remove', ...key, value }));
  return editRecords(context, zone, edits);
}

function editRecords(context: Context, zone: string, changes: RecordEdit[]): Promise<ExitCode> {
  return runChange(context, {
    zone,
    kind: 'update',
    send: (client, request, reason) =>
      client.call('changeZone', { ...request, body: { changes, reason } }),
  });
}
