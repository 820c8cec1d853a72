import type { Answer, History } from '../history.ts';
import { type Finding, type State, Truth } from './truth.ts';

function describes({ zoneId, body }: Answer, state: State): boolean {
  const zone = state.zone(zoneId);
  if (!zone || !body) return !zone && !body;
  return (
    body.desired_version === zone.version &&
    String(body.pools) === String(zone.pools) &&
    body.nodes.every((row) => row.pool === state.poolOf(row.node_id))
  );
}

/** No answer is older than a change, move or restore that was complete before it was asked for. */
export function staleAnswers(history: History): Finding[] {
  const truth = new Truth(history);
  return history.answers.flatMap((answer) => {
    const states = truth.statesDuring(answer);
    if (states.some((state) => describes(answer, state))) return [];
    const said = answer.body ? `version ${answer.body.desired_version}` : 'not found';
    const versions = new Set(states.map((state) => state.zone(answer.zoneId)?.version ?? 'none'));
    const detail =
      `a ${answer.via} about zone ${answer.zoneId} (${said}) matches no state of the database ` +
      `since it was asked for (versions: ${[...versions].join(', ')})`;
    return [{ atMs: answer.untilMs, detail }];
  });
}
