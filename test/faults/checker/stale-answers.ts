import { type Answer, type History, hasRole, type NodeHistory, overlaps } from '../history.ts';
import { type Finding, type State, Truth } from './truth.ts';

export function describes({ zoneId, body }: Answer, state: State): boolean {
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

/** An answer lists every node that has to serve the zone, since scripts judge by the rows alone. */
export function missingRows(history: History): Finding[] {
  const truth = new Truth(history);
  return history.answers.flatMap((answer) => {
    const { via, zoneId, body, untilMs } = answer;
    // After its snapshot, a stream sends only the rows that changed.
    if (!body || 'removed' in body) return [];
    const unlisted = history.nodes.filter(
      (node) => hasRole(node, answer.role) && !body.nodes.some((row) => row.node_id === node.id),
    );
    const missingIn = (state: State): NodeHistory[] =>
      unlisted.filter(({ id }) => body.pools.includes(state.poolOf(id) ?? ''));

    const states = truth.statesDuring(answer).filter((state) => describes(answer, state));
    const latest = states.at(-1);
    // An answer that describes no state is stale, and is reported as that.
    if (!latest || states.some((state) => missingIn(state).length === 0)) return [];
    const names = missingIn(latest).map(({ name }) => name);
    return [{ atMs: untilMs, detail: `a ${via} about zone ${zoneId} has no row for [${names}]` }];
  });
}

/** Within one stream the desired version never falls, unless the stream spans a restore. */
export function backwardStreams({ answers, timelines }: History): Finding[] {
  const versionsByStream = new Map<string, number>();
  return answers.flatMap((answer) => {
    const { via, zoneId, body, fromMs, untilMs } = answer;
    if (via !== 'stream' || !body) return [];
    // Streams are opened one after another, and each event carries the time of the opening.
    const stream = `${zoneId} ${fromMs}`;
    const [before, now] = [versionsByStream.get(stream) ?? 0, body.desired_version];
    versionsByStream.set(stream, now);
    const spansRestore = timelines.filter((timeline) => overlaps(timeline, answer)).length > 1;
    if (now >= before || spansRestore) return [];
    const detail = `a stream about zone ${zoneId} went from version ${before} back to ${now}`;
    return [{ atMs: untilMs, detail }];
  });
}
