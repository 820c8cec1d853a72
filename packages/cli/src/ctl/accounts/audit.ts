import { AuditQuery, LIMITS, Since } from '@tidemark/contracts';
import { collect } from '../collect.ts';
import { connectWidely } from '../connection.ts';
import type { Context } from '../context.ts';
import { printTable } from '../terminal/table.ts';
import { parseOptional, parsePositiveInteger } from '../values.ts';

export async function showAudit({ flags, output }: Context): Promise<void> {
  const limit = parsePositiveInteger('--limit', flags.limit ?? '');
  const query = {
    since: parseOptional(Since, '--since', flags.since),
    action: parseOptional(AuditQuery.shape.action, '--action', flags.action),
    actor: flags.actor,
    subject: flags.subject,
    limit: Math.min(limit + 1, LIMITS.pageSize),
  };
  const { client, org } = await connectWidely(flags);
  const entries = org
    ? client.list('listOrgAudit', { params: { org }, query })
    : client.list('listAudit', { query });
  const found = await collect(entries, limit + 1);
  const items = found.slice(0, limit);

  const rows = items.map((entry) => [
    entry.at,
    entry.actor,
    entry.action,
    entry.org,
    entry.subject,
    entry.detail,
  ]);
  printTable(output, { items }, ['TIME', 'ACTOR', 'ACTION', 'ORG', 'SUBJECT', 'DETAIL'], rows);
  if (found.length > limit) output.warn('There are older entries; raise --limit.');
}
