import {
  type FleetNode,
  type Propagation,
  type PropagationNode,
  STATUSES_BY_URGENCY,
} from '@tidemark/contracts';

export function reportsFault(node: PropagationNode): boolean {
  return node.rejection !== null || node.config_error !== null || node.cloned;
}

function urgency(node: PropagationNode): number {
  if (reportsFault(node) && node.status !== 'revoked') return -1;
  return STATUSES_BY_URGENCY.indexOf(node.status);
}

/** A sort key that puts the fleet in the same order as a zone's nodes: lowest first. */
export function fleetUrgency(node: FleetNode): number {
  const hasFault = node.cloned || node.rejected_count > 0 || node.config_error !== null;
  if (hasFault && node.status !== 'revoked') return -1;
  return STATUSES_BY_URGENCY.indexOf(node.status === 'synced' ? 'converged' : node.status);
}

export const compareNames = new Intl.Collator('en', { numeric: true }).compare;

/** Nodes that report a failure come first; the rest go by status, then by name. */
export function problemsFirst(nodes: Iterable<PropagationNode>): PropagationNode[] {
  return [...nodes].sort((a, b) => urgency(a) - urgency(b) || compareNames(a.name, b.name));
}

/** The nodes that hold the verdict back. */
export function nodesBehind({ nodes }: Propagation, ignoreOffline = false): PropagationNode[] {
  return nodes.filter((node) => node.blocks && !(ignoreOffline && node.silent));
}

/** Those of them that have rejected the version that was asked about. */
export function nodesRejecting(answer: Propagation, ignoreOffline = false): PropagationNode[] {
  return nodesBehind(answer, ignoreOffline).filter(({ reason }) => reason === 'rejected');
}
