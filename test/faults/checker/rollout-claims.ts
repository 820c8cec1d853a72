import {
  type History,
  overlaps,
  type Period,
  type RolloutSummary,
  type Settlement,
} from '../history.ts';
import { isResync, withPeriods } from './events.ts';
import { NodeFacts } from './node-facts.ts';
import { isSaidOf, rolloutRowsOf } from './rollout-facts.ts';
import type { Finding } from './truth.ts';

/** What an answer or an event says of a rollout is in the log, and a row's `trial` is on the node. */
export function falseRolloutClaims(history: History): Finding[] {
  return [...unloggedStates(history), ...falseTrialRows(history)];
}

function unloggedStates({ timelines, rolloutAnswers, events }: History): Finding[] {
  const logs = timelines.map((timeline) => ({ ...timeline, rows: rolloutRowsOf(timeline.log) }));
  const claims: (Period & { body: RolloutSummary })[] = [...rolloutAnswers];
  for (const { body, fromMs, untilMs } of withPeriods(events)) {
    if ('rollout' in body) claims.push({ fromMs, untilMs, body: body.rollout });
  }
  return claims.flatMap((claim) => {
    const { body, untilMs } = claim;
    const isLogged = logs
      .filter((log) => overlaps(log, claim))
      .some(({ rows }) => rows.some((row) => row.atMs <= untilMs && isSaidOf(row, body)));
    return isLogged ? [] : [{ atMs: untilMs, detail: `no entry says ${JSON.stringify(body)}` }];
  });
}

function falseTrialRows(history: History): Finding[] {
  const rollouts = history.timelines.flatMap(({ log }) => rolloutRowsOf(log));
  const editsById = new Map(rollouts.map(({ id, edit }) => [id, edit]));
  return history.nodes.flatMap((node) => {
    const facts = new NodeFacts(node, history);
    return history.answers.flatMap((answer) => {
      const { via, zoneId, body, untilMs } = answer;
      const id = body?.nodes.find((row) => row.node_id === node.id)?.trial;
      if (!id || facts.vouchesForTrial(zoneId, editsById.get(id) ?? id, answer)) return [];
      return [{ atMs: untilMs, detail: `a ${via} says that ${node.name} has the trial of ${id}` }];
    });
  });
}

/** Each rollout's latest step has had its event, unless a `resync` came after it. */
export function unannouncedSteps(history: History, { rollouts, eventCount }: Settlement): string[] {
  const events = history.events.slice(0, eventCount);
  const resyncAtMs = events.findLast(isResync)?.receivedAtMs ?? 0;
  const steps = events.map(({ body }) => body).filter((body) => 'rollout' in body);
  return rollouts
    .filter(({ atMs }) => atMs > resyncAtMs)
    .filter((row) => !steps.some(({ rollout }) => isSaidOf(row, rollout)))
    .map(({ edit, state }) => `no event says that ${edit} is ${state}`);
}
