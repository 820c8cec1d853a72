import { parseCursor } from '@tidemark/core';
import { type Answer, type History, hasRole, type NodeHistory } from '../history.ts';
import { timelinesOf } from './configurations.ts';
import { NodeFacts } from './node-facts.ts';
import { describes } from './stale-answers.ts';
import { type Finding, type State, Truth } from './truth.ts';

/** A node that serves a zone that it need not, all through an answer's period, has a row in it. */
export function missingRetirements(history: History): Finding[] {
  const truth = new Truth(history);

  /** It has not had to serve the zone since its own history and that of the state parted. */
  function holdsThroughUndoneChange(node: NodeHistory, answer: Answer, state: State): boolean {
    // Not simply its latest listing: the agent applies one some time after it has it.
    const held = node.handed.findLast(
      ({ atMs, contents }) => atMs < answer.fromMs && answer.zoneId in contents,
    );
    if (!held || !isUndone(held.cursor, state)) return false;
    const [timeline] = timelinesOf(history, held.cursor);
    const ownLog = timeline?.log.slice(0, parseCursor(held.cursor)?.revision) ?? [];
    const fork = ownLog.findLast((row) => state.timeline.log[row.revision - 1]?.mark === row.mark);
    const forkRevision = fork?.revision ?? 0;
    const lastRevision = Math.max(forkRevision, state.revision);
    for (let revision = forkRevision; revision <= lastRevision; revision++) {
      if (truth.stateAt(state.timeline, revision).mustServe(node.id, answer.zoneId)) return false;
    }
    return true;
  }

  function isUndone(cursor: string, state: State): boolean {
    const timelines = timelinesOf(history, cursor);
    return timelines.length > 0 && !timelines.includes(state.timeline);
  }

  return history.nodes.flatMap((node) => {
    const facts = new NodeFacts(node, history);

    function mayBeLeftOut(answer: Answer, state: State): boolean {
      // That is a missing row, and is reported as one.
      if (state.mustServe(node.id, answer.zoneId)) return true;
      const pools = state.zone(answer.zoneId)?.pools ?? [];
      if (pools.length === 0 || !holdsThroughUndoneChange(node, answer, state)) return false;
      // Only its report can tell the control plane that it has been in another history.
      const reported = facts.configurationsDuring(answer);
      return (
        facts.mayBeUnreported(answer) || reported.some(({ cursor }) => !isUndone(cursor, state))
      );
    }

    return history.answers.flatMap((answer) => {
      const { via, zoneId, body, untilMs } = answer;
      // After its snapshot, a stream sends only the rows that changed.
      if (!body || 'removed' in body || !hasRole(node, answer.role)) return [];
      if (body.nodes.some((row) => row.node_id === node.id)) return [];
      if (facts.wasWithout(zoneId, answer)) return [];

      const states = truth.statesDuring(answer).filter((state) => describes(answer, state));
      // An answer that describes no state is stale, and is reported as that.
      if (states.length === 0 || states.some((state) => mayBeLeftOut(answer, state))) return [];
      const detail = `a ${via} about zone ${zoneId} has no row for ${node.name}, which served it`;
      return [{ atMs: untilMs, detail }];
    });
  });
}
