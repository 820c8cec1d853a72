import { nodesBehind, problemsFirst } from '@tidemark/client';
import { excerpt, Propagation, PropagationNode, quote } from '@tidemark/contracts';
import * as z from 'zod';
import { moreLine } from '../words.ts';

const MOST_NODES = 10;

const NodeBehind = PropagationNode.pick({
  node_id: true,
  name: true,
  pool: true,
  status: true,
  reason: true,
  applied_version: true,
  lag_seconds: true,
  last_seen_at: true,
  rejection: true,
  config_error: true,
  cloned: true,
}).extend({ why: z.string() });

const NodeDrained = PropagationNode.pick({
  node_id: true,
  name: true,
  status: true,
  applied_version: true,
  has_version: true,
  maintenance: true,
});

export const Report = Propagation.omit({ nodes: true, timing: true }).extend({
  counted: z.int().describe('Nodes that must serve the zone and are not drained'),
  behind_count: z.int().describe('Undrained nodes that have yet to confirm this version'),
  behind: z.array(NodeBehind).describe(`The first ${MOST_NODES}, those that report a fault first`),
  drained: z
    .array(NodeDrained)
    .describe(`The first ${MOST_NODES} of \`summary.drained\`, those without the version first`),
  trial_count: z.int().describe("Nodes that serve a rollout's edits on top of their version"),
});
export type Report = z.output<typeof Report>;

/** Restates the server's answer at a size that does not grow with the fleet. */
export function toReport(answer: Propagation): Report {
  const behind = problemsFirst(nodesBehind(answer));
  const drained = answer.nodes
    .filter((node) => node.maintenance)
    .sort((a, b) => Number(a.has_version) - Number(b.has_version));
  return Report.parse({
    ...answer,
    counted: answer.summary.serving - drained.filter(({ status }) => status !== 'retiring').length,
    behind_count: behind.length,
    behind: behind.slice(0, MOST_NODES).map(shortenNode),
    drained: drained.slice(0, MOST_NODES).map(shortenNode),
    trial_count: answer.nodes.filter((node) => node.trial && node.status !== 'revoked').length,
  });
}

/** Cuts the texts that nodes and operators wrote. `Report` then picks the fields. */
function shortenNode(node: PropagationNode): PropagationNode & { why: string } {
  const { rejection, config_error: error, maintenance } = node;
  const reason = maintenance?.reason ? excerpt(maintenance.reason) : null;
  return {
    ...node,
    rejection: rejection && { ...rejection, reason: excerpt(rejection.reason) },
    config_error: error && excerpt(error),
    maintenance: maintenance && { ...maintenance, reason },
    why: excerpt(node.message),
  };
}

/** The verdict, a line for each node that is behind, and what it does not cover. */
export function describeReport(report: Report): string[] {
  const { outcome, message, behind, behind_count, caveats } = report;
  return [
    `${outcome === 'done' ? 'Yes' : 'No'}: ${message}`,
    ...behind.map(({ name, status, why }) => `- ${name} (${status}): ${quote(why)}`),
    ...moreLine(behind.length, behind_count),
    ...caveats.map((caveat) => caveat.message),
  ];
}
