import { pageOf, ZoneVersion } from '@tidemark/contracts';
import * as z from 'zod';
import { CursorArgument, type Tool, ZoneArgument } from '../tool.ts';
import { describeAuthor, nextPage } from '../words.ts';
import { describeDiff } from './diff.ts';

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
  description:
    "Lists a zone's versions, newest first: who changed what, when and why. A rollout that is " +
    'under way or aborted is not a version; zone_rollouts has those.',
  input: Question,
  output: History,
  async run({ zone, ...query }, { client, org, signal }) {
    const page = await client.call('listVersions', { params: { org, zone }, query, signal });
    const items = page.items.map((version) =>
      Entry.parse({ ...version, changes: describeDiff(version.diff) }),
    );
    const lines = [...items.flatMap(describeEntry), ...nextPage(page)];
    return { lines, data: { items, next_cursor: page.next_cursor } };
  },
};

function describeEntry(entry: z.output<typeof Entry>): string[] {
  return [
    `Version ${entry.version}, ${entry.created_at}, ${describeAuthor(entry)}`,
    ...(entry.deleted ? ['- deleted the zone'] : []),
    ...(entry.rolled_back_to ? [`- rolled back to version ${entry.rolled_back_to}`] : []),
    ...(entry.rollout_id ? [`- made by rollout ${entry.rollout_id}`] : []),
    ...(entry.skipped_rollout
      ? ['- skipped the rollout that the policy required, with --now']
      : []),
    ...entry.changes.map((change) => `- ${change}`),
  ];
}
