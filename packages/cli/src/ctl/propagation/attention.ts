import { attentionLines, NOTHING_TO_ATTEND } from '@tidemark/client';
import { connectWidely } from '../connection.ts';
import type { Context } from '../context.ts';
import { alignColumns } from '../terminal/table.ts';

export async function showAttention({ flags, output }: Context): Promise<void> {
  const { client, org } = await connectWidely(flags);
  const attention = await (org
    ? client.call('getOrgAttention', { params: { org } })
    : client.call('getAttention'));
  const lines = attentionLines(attention);
  const rows = lines.map(({ kind, subject, detail }) => [kind, subject, detail]);
  output.result(attention, () => (rows.length > 0 ? alignColumns(rows) : NOTHING_TO_ATTEND));
}
