import { AuditEntry, AuditQuery, pageOf, quote } from '@tidemark/contracts';
import * as z from 'zod';
import { CursorArgument, type Tool } from './tool.ts';
import { nextPage } from './words.ts';

const Question = AuditQuery.extend({
  limit: z.int().min(1).max(100).default(20),
  cursor: CursorArgument,
});
const Entries = pageOf(
  AuditEntry.pick({ at: true, actor: true, action: true, subject: true, detail: true }),
);

export const auditLog: Tool<typeof Question, typeof Entries> = {
  name: 'audit_log',
  title: 'Show who changed what',
  description:
    "Lists the changes of the organisation's zones, rollouts, certificates, tokens and webhooks, newest first.",
  input: Question,
  output: Entries,
  async run(query, { client, org, signal }) {
    const page = Entries.parse(
      await client.call('listOrgAudit', { params: { org }, query, signal }),
    );
    const lines = page.items.map(
      ({ at, actor, action, subject, detail }) =>
        `- ${at} ${action} ${quote(subject)} by ${quote(actor)}: ${quote(detail)}`,
    );
    return {
      lines: lines.length > 0 ? [...lines, ...nextPage(page)] : ['Nothing matches.'],
      data: page,
    };
  },
};
