import { count, pageOf, quote, Zone } from '@tidemark/contracts';
import * as z from 'zod';
import { CursorArgument, type Tool } from '../tool.ts';
import { nextPage } from '../words.ts';

const Question = z.strictObject({
  search: z.string().optional().describe('Part of the domain name'),
  stuck: z.boolean().optional().describe('Only zones that are not propagated, with the reason'),
  limit: z.int().min(1).max(200).default(50),
  cursor: CursorArgument,
});
const Zones = pageOf(Zone.omit({ org_id: true, org: true, created_at: true }));

export const listZones: Tool<typeof Question, typeof Zones> = {
  name: 'list_zones',
  title: 'List zones',
  description: "Lists the organisation's zones by name, with their latest version and settings.",
  input: Question,
  output: Zones,
  async run(query, { client, org, signal }) {
    const page = Zones.parse(await client.call('listZones', { params: { org }, query, signal }));
    const lines = page.items.map(
      ({ name, kind, version, pools, updated_at, propagation }) =>
        `- ${name}${kind === 'files' ? ' (a bundle of files)' : ''}: version ${version} of ${updated_at}, pools ${pools.join(', ') || '(none)'}` +
        (propagation?.why ? `; waiting for ${quote(propagation.why)}` : ''),
    );
    return { lines: [`${count(lines.length, 'zone')}.`, ...lines, ...nextPage(page)], data: page };
  },
};
