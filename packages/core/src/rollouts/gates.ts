import { type Gate, listSome } from '@tidemark/contracts';
import { describeCheck, judgeCheck, nameCheck } from './checks.ts';
import type { RolloutSnapshot, TrialNode } from './trial-nodes.ts';

const NAMES_IN_DETAIL = 5;

export interface Deadlines {
  /** The nodes have had all the time that they are given. */
  isOverdue: boolean;
  /** Set when the bake is over. A trial can kill a node after it confirmed, so each must poll again. */
  bakeEndClockMs: number | null;
}

function listNames(nodes: TrialNode[]): string {
  const names = nodes.map(({ node }) => node.name);
  return listSome(names, NAMES_IN_DETAIL);
}

/** The nodes that the rollout is waiting for. */
export function awaitedNodes(nodes: TrialNode[], bakeEndClockMs: number | null): TrialNode[] {
  return nodes.filter(({ excused, confirmed, silent, heardAtClockMs }) => {
    return !excused && (!confirmed || silent || heardAtClockMs < (bakeEndClockMs ?? 0));
  });
}

export function appliedGate(nodes: TrialNode[], { isOverdue, bakeEndClockMs }: Deadlines): Gate {
  const rejecting = nodes.find(({ rejection }) => rejection !== null);
  if (rejecting) {
    return {
      result: 'failed',
      detail: `${rejecting.node.name} rejected it: ${rejecting.rejection}`,
    };
  }
  if (nodes.length === 0) {
    return {
      result: 'inconclusive',
      detail: 'the wave is empty: its nodes were drained, moved or revoked',
    };
  }

  const awaited = awaitedNodes(nodes, bakeEndClockMs);
  const late = awaited.filter(({ silent }) => silent || isOverdue);
  if (late.length > 0) {
    const areSilent = late.every(({ silent, confirmed }) => silent || confirmed);
    const problem = areSilent ? 'fell silent' : 'did not confirm in time';
    return { result: 'inconclusive', detail: `${listNames(late)} ${problem}` };
  }
  if (awaited.length > 0) return { result: 'pending', detail: `waiting for ${listNames(awaited)}` };

  const missing = nodes.filter(({ confirmed, silent }) => !confirmed || silent);
  return missing.length > 0
    ? { result: 'skipped', detail: `it was resumed without ${listNames(missing)}` }
    : { result: 'passed', detail: `${nodes.length} of ${nodes.length} confirmed` };
}

/** `everyNode` has those of all waves. A check that this wave cannot run holds nothing up while others run it. */
export function checksGate(
  { rollout, zone }: RolloutSnapshot,
  nodes: TrialNode[],
  everyNode: TrialNode[],
): Gate {
  if (rollout.plan.checks.length === 0) {
    return { result: 'skipped', detail: 'no check bears on the change; give one with --check' };
  }
  const confirmed = nodes.filter((node) => node.confirmed);
  const byCheck = rollout.plan.checks.map((check, place) => {
    const runs = confirmed.flatMap(({ node, checks }) => {
      const result = checks[place];
      return result ? [{ node, check, result, outcome: judgeCheck(check, result) }] : [];
    });
    const failed = runs.find(({ outcome }) => outcome === 'failed');
    const passed = runs.find(({ outcome }) => outcome === 'passed');
    const isRun = everyNode.some((node) => node.confirmed && node.checks[place]);
    return { check, isRun, telling: failed ?? passed ?? runs[0] };
  });

  const runs = byCheck.flatMap(({ telling }) => telling ?? []);
  const describe = ({ node, check, result }: (typeof runs)[number]): string =>
    `${node.name}: ${describeCheck(check, result, zone.name)}`;
  const failed = runs.find(({ outcome }) => outcome === 'failed');
  if (failed) return { result: 'failed', detail: describe(failed) };
  if (awaitedNodes(nodes, null).length > 0)
    return { result: 'pending', detail: 'waiting for the nodes' };

  const unrun = byCheck.filter(({ telling }) => !telling);
  const missing = unrun.find(({ check, isRun }) => !check.compare && !isRun);
  const [first] = missing ? [missing] : unrun;
  if (first?.check.compare) {
    const ability = first.check.path ? 'proxies the zone' : 'has a verify command';
    const lack = confirmed.length > 0 ? ability : 'is left to run them';
    return { result: 'skipped', detail: `no node of the wave ${lack}` };
  }
  if (first) {
    const detail = `no node could run ${nameCheck(first.check, zone.name)}`;
    return { result: missing ? 'inconclusive' : 'skipped', detail };
  }
  const detail = runs.map(describe).join('. ');
  if (runs.every(({ check }) => check.unrelated))
    return { result: 'skipped', detail: `${detail}, which says nothing of the change` };
  const isProven = runs.every(({ outcome }) => outcome === 'passed');
  return { result: isProven ? 'passed' : 'skipped', detail };
}
