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

/** A rollback, a restore or a re-creation took the change away, so no node is to blame. */
export function isUndone(answer: Pick<Propagation, 'undone_by' | 'change_lost'>): boolean {
  return Boolean(answer.undone_by || answer.change_lost);
}

export function hasVersion(node: PropagationNode, answer: Propagation): boolean {
  // A 0.1.0 server does not send `has_version`.
  return node.has_version ?? (node.applied_version ?? 0) >= answer.version;
}

/** The nodes that a wait for `answer.version` still needs. For display: the server decides. */
export function nodesBehind(answer: Propagation, ignoreOffline = false): PropagationNode[] {
  if (isUndone(answer)) return [];
  return answer.nodes.filter((node) => {
    if (node.status === 'revoked' || node.maintenance || (ignoreOffline && node.silent))
      return false;
    if (node.status === 'retiring') {
      return answer.pools.length === 0 || node.retired_in_version === answer.version;
    }
    return node.status === 'offline' || !hasVersion(node, answer);
  });
}

/** The nodes that the verdict leaves out for maintenance. */
export function nodesDrained(answer: Propagation): PropagationNode[] {
  return answer.nodes.filter((node) => node.maintenance);
}

/** A rejection of an earlier version does not count: the node may not have tried this one yet. */
export function nodesRejecting(answer: Propagation, ignoreOffline = false): PropagationNode[] {
  return nodesBehind(answer, ignoreOffline).filter(
    (node) => node.rejection !== null && node.rejection.version >= answer.version,
  );
}
