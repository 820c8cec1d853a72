import { attentionLines, NOTHING_TO_ATTEND } from '@tidemark/client';
import { Attention, quote } from '@tidemark/contracts';
import * as z from 'zod';
import type { Tool } from './tool.ts';

const Question = z.strictObject({});

export const needsAttention: Tool<typeof Question, typeof Attention> = {
  name: 'needs_attention',
  title: 'Show what needs attention',
  description:
    "Lists the organisation's stuck zones, active rollouts, sick nodes and expiring certificates and signatures.",
  input: Question,
  output: Attention,
  async run(_input, { client, org, signal }) {
    const data = await client.call('getOrgAttention', { params: { org }, signal });
    const lines = attentionLines(data).map(
      ({ kind, subject, detail }) => `- ${kind} ${subject}: ${quote(detail)}`,
    );
    return { lines: lines.length > 0 ? lines : [NOTHING_TO_ATTEND], data };
  },
};
