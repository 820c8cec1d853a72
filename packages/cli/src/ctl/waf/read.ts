import { WafEventsQuery, withDefaults } from '@tidemark/contracts';
import { connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { toSeconds } from '../terminal/format.ts';
import { printTable } from '../terminal/table.ts';
import { parseOptional, parseWith } from '../values.ts';
import { readZone } from '../zones/list.ts';

export async function listEvents({ flags, output }: Context, zone: string): Promise<void> {
  const { shape } = WafEventsQuery;
  const query = {
    since: parseOptional(shape.since, '--since', flags.since),
    request_id: parseOptional(shape.request_id, '--request-id', flags.requestId),
    limit: parseWith(shape.limit, '--limit', flags.limit ?? ''),
  };
  const { client, org } = await connectToZone(flags, zone);
  const events = await client.call('listWafEvents', { params: { org, zone }, query });
  const rows = events.items.map((event) => [
    toSeconds(event.at),
    event.node,
    event.request_id,
    event.blocked ? 'blocked' : 'detected',
    `${event.method} ${event.path}`,
    event.field,
    `${event.rule} ${event.message}`,
  ]);
  const titles = ['TIME', 'NODE', 'REQUEST ID', 'ACTION', 'REQUEST', 'FIELD', 'RULE'];
  printTable(output, events, titles, rows, 'No WAF events.');
  if (events.more) output.warn('There are older events; raise --limit.');
  if (rows.length > 0 && !flags.json) {
    const command = `tidemark ctl waf allow ${events.zone} --request-id ${query.request_id ?? 'ID'}`;
    output.warnSentence(`If a request was harmless: ${command} --wait`);
  }
}

export async function listExclusions({ flags, output }: Context, zone: string): Promise<void> {
  const { settings } = await readZone(flags, zone);
  const items = withDefaults(settings).waf_exclusions;
  const rows = items.map(({ rule, path, field }) => [`${rule}`, path ?? '(any)', field ?? '(any)']);
  printTable(output, { items }, ['RULE', 'PATH', 'FIELD'], rows, 'No exclusions.');
}
