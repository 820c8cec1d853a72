import { explainZone, readZoneFacts } from '@tidemark/client';
import * as z from 'zod';
import { type Tool, ZoneArgument } from '../tool.ts';

const Question = z.strictObject({
  zone: ZoneArgument,
  name: z.string().min(1).optional().describe('Of one record set, as `www`, or `@` for the apex'),
  type: z.string().min(1).default('A').describe('Its type'),
});

const Answer = z.object({
  steps: z.array(z.object({ title: z.string(), lines: z.array(z.string()) })),
  conclusion: z.string(),
});

export const zoneExplain: Tool<typeof Question, typeof Answer> = {
  name: 'zone_explain',
  title: 'Why is it not live?',
  description:
    'Explains why a zone or one record set is or is not live: what is desired and who changed it ' +
    'last, a rollout in the way, nodes that are behind, a delegation or child zone that hides the ' +
    'name, and how long resolvers may keep the old answer. It does not ask the edges themselves.',
  input: Question,
  output: Answer,
  async run({ zone, name, type }, { client, org, signal }) {
    const record = name === undefined ? undefined : { name, type };
    const facts = await readZoneFacts(client, { org, zone, record, signal });
    const data = explainZone(facts);
    const steps = data.steps.flatMap(({ title, lines }) => [
      `${title}:`,
      ...lines.map((line) => `- ${line}`),
    ]);
    return { lines: [...steps, data.conclusion], data };
  },
};
