import { hasVersion, nodesBehind, nodesDrained, reportsFault } from '@tidemark/client';
import { Propagation, PropagationNode } from '@tidemark/contracts';
import * as z from 'zod';
import { excerpt, quote } from '../words.ts';

const MOST_NODES = 10;

const NodeBehind = PropagationNode.pick({
  node_id: true,
  name: true,
  pool: true,
  status: true,
  applied_version: true,
  lag_seconds: true,
  last_seen_at: true,
  rejection: true,
  config_error: true,
  cloned: true,
}).extend({ why: z.string() });
type NodeBehind = z.output<typeof NodeBehind>;

const NodeDrained = PropagationNode.pick({
  node_id: true,
  name: true,
  status: true,
  applied_version: true,
  maintenance: true,
}).extend({ has_version: z.boolean() });
type NodeDrained = z.output<typeof NodeDrained>;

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
  // No node is to blame for a version that does not exist.
  const behind = answer.version > answer.desired_version ? [] : nodesBehind(answer);
  const faultsFirst = behind.toSorted((a, b) => Number(reportsFault(b)) - Number(reportsFault(a)));
  const drained = nodesDrained(answer)
    .map((node) => toNodeDrained(node, answer))
    .sort((a, b) => Number(a.has_version) - Number(b.has_version));
  return Report.parse({
    ...answer,
    counted: answer.summary.serving - drained.filter(({ status }) => status !== 'retiring').length,
    behind_count: behind.length,
    behind: faultsFirst.slice(0, MOST_NODES).map(toNodeBehind),
    drained: drained.slice(0, MOST_NODES),
    trial_count: answer.nodes.filter((node) => node.trial && node.status !== 'revoked').length,
  });
}

function toNodeBehind(node: PropagationNode): NodeBehind {
  const { rejection, config_error: error } = node;
  return {
    ...node,
    rejection: rejection && { ...rejection, reason: excerpt(rejection.reason) },
    config_error: error && excerpt(error),
    why: whyBehind(node),
  };
}

function toNodeDrained(node: PropagationNode, answer: Propagation): NodeDrained {
  const { maintenance } = node;
  const reason = maintenance?.reason ? excerpt(maintenance.reason) : null;
  return {
    ...node,
    has_version: hasVersion(node, answer),
    maintenance: maintenance && { ...maintenance, reason },
  };
}

export function whyBehind(node: PropagationNode): string {
  const { rejection, config_error: error, applied_version: applied } = node;
  const facts: string[] = [];
  if (node.silent) {
    facts.push(node.last_seen_at ? `silent since ${node.last_seen_at}` : 'no poll on record');
  }
  if (node.cloned) facts.push('is cloned: two processes poll with its token');
  if (rejection) facts.push(`rejected version ${rejection.version}: ${quote(rejection.reason)}`);
  if (error !== null) facts.push(`reports an error: ${quote(error)}`);
  if (node.status === 'retiring') facts.push('has not confirmed that it dropped the zone');
  else facts.push(applied === null ? 'has confirmed no version' : `has version ${applied}`);
  if (node.pending_since !== null) facts.push(`behind for ${node.lag_seconds} s`);
  return facts.join('; ');
}
