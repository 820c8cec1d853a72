import { omittedRecordSets } from '@tidemark/client';
import { pageOf, type RecordDiff, type ZoneDiff, ZoneVersion } from '@tidemark/contracts';
import * as z from 'zod';
import { CursorArgument, type Tool, ZoneArgument } from '../tool.ts';
import { count, quote } from '../words.ts';

const MOST_RECORD_SETS = 5;

const Question = z.strictObject({
  zone: ZoneArgument,
  limit: z.int().min(1).max(50).default(10),
  cursor: CursorArgument,
});
const Entry = ZoneVersion.omit({ diff: true }).extend({
  changes: z.array(z.string()).describe('What the version changed, in brief'),
});
const History = pageOf(Entry);

export const zoneHistory: Tool<typeof Question, typeof History> = {
  name: 'zone_history',
  title: "Show a zone's history",
  description: "Lists a zone's versions, newest first: who changed what, when and why.",
  input: Question,
  output: History,
  async run({ zone, ...query }, { client, org, signal }) {
    const page = await client.call('listVersions', { params: { org, zone }, query, signal });
    const items = page.items.map((version) =>
      Entry.parse({ ...version, changes: describeDiff(version.diff) }),
    );
    const more = page.next_cursor ? [`For older ones, pass cursor "${page.next_cursor}".`] : [];
    const lines = [...items.flatMap(describeEntry), ...more];
    return { lines, data: { items, next_cursor: page.next_cursor } };
  },
};

function describeEntry(entry: z.output<typeof Entry>): string[] {
  const reason = entry.reason === null ? 'no reason given' : `reason ${quote(entry.reason)}`;
  return [
    `Version ${entry.version}, ${entry.created_at}, by ${quote(entry.author)}, ${reason}`,
    ...(entry.deleted ? ['- deleted the zone'] : []),
    ...(entry.rolled_back_to ? [`- rolled back to version ${entry.rolled_back_to}`] : []),
    ...entry.changes.map((change) => `- ${change}`),
  ];
}

function describeDiff(diff: ZoneDiff): string[] {
  const { settings, pools, records } = diff;
  const lines = settings.map(({ name, before, after }) => describeChange(name, before, after));
  if (pools) lines.push(describeChange('pools', pools.before.join(), pools.after.join()));

  const listed = records.slice(0, MOST_RECORD_SETS);
  for (const { name, type, before, after } of listed) {
    lines.push(`${name} ${type}: ${describeRecords(before)} → ${describeRecords(after)}`);
  }
  const omitted = omittedRecordSets(diff, listed);
  return omitted > 0 ? [...lines, `and ${count(omitted, 'more record set')}`] : lines;
}

function describeChange(name: string, before: string | null, after: string | null): string {
  return `${name}: ${before ? quote(before) : 'none'} → ${after ? quote(after) : 'none'}`;
}

function describeRecords(side: RecordDiff['before']): string {
  return side === null ? 'none' : `${quote(side.content.join(' | '))} (TTL ${side.ttl})`;
}
