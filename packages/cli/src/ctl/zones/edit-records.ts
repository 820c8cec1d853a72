import type { RecordEdit } from '@tidemark/contracts';
import type { ExitCode } from '../../exit.ts';
import type { Context } from '../context.ts';
import { usageError } from '../failure.ts';
import { parseRolloutPlan } from '../rollouts/plan.ts';
import { runRollout } from '../rollouts/start.ts';
import { Assignments, parseOptionalSeconds, parseRecordKey } from '../values.ts';
import { runUpdate } from './change.ts';

function parseContent(given: Pick<Assignments<'content'>, 'all'>): string[] {
  const content = given.all('content');
  if (content.length === 0) throw usageError('Give at least one content=VALUE.');
  return content;
}

function parseRecordData(args: string[]): { content: string[]; ttl: number | undefined } {
  const given = new Assignments(args, ['content', 'ttl']);
  const ttlText = given.single('ttl');
  const ttl = parseOptionalSeconds('ttl', ttlText);
  if (ttl !== undefined && !Number.isInteger(ttl)) {
    throw usageError(`ttl: ${JSON.stringify(ttlText)} is not a whole number of seconds`);
  }
  return { content: parseContent(given), ttl };
}

export function setRecordSet(
  context: Context,
  zone: string,
  record: string,
  args: string[],
): Promise<ExitCode> {
  const key = parseRecordKey(record);
  const data = parseRecordData(args);
  const plan = parseRolloutPlan(context.flags);
  if (plan)
    return runRollout(context, zone, { ...plan, changes: [{ op: 'set', ...key, ...data }] });
  return runUpdate(context, zone, (client, request, reason) => {
    const params = { ...request.params, ...key };
    return client.call('putRecordSet', { ...request, params, body: { ...data, reason } });
  });
}

export function deleteRecordSet(context: Context, zone: string, record: string): Promise<ExitCode> {
  const key = parseRecordKey(record);
  const plan = parseRolloutPlan(context.flags);
  if (plan) return runRollout(context, zone, { ...plan, changes: [{ op: 'delete', ...key }] });
  return runUpdate(context, zone, (client, request, reason) => {
    const params = { ...request.params, ...key };
    return client.call('deleteRecordSet', { ...request, params, body: { reason } });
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
  const plan = parseRolloutPlan(context.flags);
  if (plan) return runRollout(context, zone, { ...plan, changes });
  return runUpdate(context, zone, (client, request, reason) =>
    client.call('changeZone', { ...request, body: { changes, reason } }),
  );
}
