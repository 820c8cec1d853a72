import {
  CertificateNode,
  type CertificateStatus,
  CertificateSummary,
  LeftOutName,
} from '@tidemark/contracts';
import * as z from 'zod';

const MOST_NODES = 10;

const Nodes = z.object({
  count: z.int().describe('Of those that should serve it'),
  serving_count: z.int(),
  may_serve_count: z.int(),
  not_serving: z.array(CertificateNode).describe(`The first ${MOST_NODES}`),
});

export const CertificateReport = CertificateSummary.extend({
  uncovered_hosts: z
    .array(z.string())
    .optional()
    .describe('Only with `zone`. Proxied hosts without HTTPS; the first 100'),
  left_out: z
    .array(LeftOutName)
    .optional()
    .describe('Only with `zone`. Names that are not ordered'),
  nodes: Nodes.nullable().optional().describe('Only with `zone`. Null when it is not known'),
});
export type CertificateReport = z.output<typeof CertificateReport>;

/** Names only a few nodes, so that the answer stays short in any fleet. */
export function toReport({ nodes, ...status }: CertificateStatus): CertificateReport {
  const others = nodes?.filter(({ problem }) => problem !== null) ?? [];
  const counted = nodes && {
    count: nodes.length,
    serving_count: nodes.length - others.length,
    may_serve_count: others.filter(({ may_serve }) => may_serve).length,
    not_serving: others.slice(0, MOST_NODES),
  };
  return CertificateReport.parse({ ...status, nodes: counted });
}
