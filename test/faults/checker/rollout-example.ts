// The example history with a rollout after it, for tests to take on in one way each.
import { statusSubjects } from '@tidemark/contracts';
import { withTrial } from '../edits.ts';
import type { LoggedRollout, LoggedZone, LogRow, Steering } from '../history.ts';
import { contentOf } from '../lineage.ts';
import { cursorAt, event, example, markOf, zoneVersion } from './example.ts';

/** It starts at 1,000 ms, and its first wave takes the node at 1,100. The bake is 500 ms. */
export function rolloutExample(edit = 'edit-1') {
  const made = example();
  const { history, timeline, node } = made;
  const { log } = timeline;
  let latest = {
    kind: 'rollout',
    id: 'rollout',
    zoneId: 'zone',
    edit,
    state: 'running',
    why: null,
    withdrawn: false,
    version: null,
    bakeMs: 500,
    manual: false,
    waves: [],
    isResumed: false,
    excusedIds: [],
  } as LoggedRollout;

  function append<Row extends LogRow>(atMs: number, fields: Partial<Row>): Row {
    const row = { ...fields, revision: log.length + 1, mark: markOf(atMs), atMs } as Row;
    log.push(row);
    return row;
  }

  function step(atMs: number, fields: Partial<LoggedRollout> = {}): LoggedRollout {
    latest = append(atMs, { ...latest, ...fields });
    return latest;
  }

  function startWave(atMs: number, nodeIds: string[]): LoggedRollout {
    const wave = { number: latest.waves.length + 1, revision: log.length + 1, atMs, nodeIds };
    return step(atMs, { waves: [...latest.waves, wave] });
  }

  function addVersion(atMs: number, write: string): LoggedZone {
    const version = log.filter(({ kind }) => kind === 'zone').length + 1;
    const zone = zoneVersion(version, write, atMs);
    return append<LoggedZone>(atMs, { ...zone, content: contentOf(zone, log) });
  }

  function commit(atMs: number): LoggedRollout {
    return step(atMs + 1, { state: 'completed', version: addVersion(atMs, edit).version });
  }

  /** The node is handed this content at the head of the log. */
  function hand(atMs: number, content: string): void {
    node.handed.push({ atMs, cursor: cursorAt(log[log.length - 1]), contents: { zone: content } });
  }

  function serve(atMs: number, content: string): void {
    const holding = node.holdings.push({ atMs, contents: { zone: content } }) - 1;
    const handed = node.handed.length - 1;
    node.polls.push({ fromMs: atMs + 1, untilMs: atMs + 5, holding, handed, isAnswered: true });
  }

  function take(atMs: number, content = withTrial('second', edit)): void {
    hand(atMs, content);
    serve(atMs, content);
  }

  function ask(atMs: number, action: Steering['action']): void {
    history.steerings.push({ atMs, rolloutId: 'rollout', action });
  }

  function abortByHand(atMs: number): LoggedRollout {
    ask(atMs - 5, 'abort');
    return step(atMs, { state: 'aborted' });
  }

  function announce(atMs: number, { id, state, waves, version, withdrawn }: LoggedRollout): void {
    const rollout = { id, state, wave: waves.length, version, withdrawn };
    const fields = { zone_id: 'zone', desired_version: version ?? 2, changes: [], rollout };
    history.events.push(event(statusSubjects.changed('org', 'zone'), atMs, fields));
  }

  const start = step(1000);
  const wave = startWave(1100, ['node']);
  const steps = { append, step, startWave, addVersion, commit, abortByHand };
  return { ...made, ...steps, start, wave, hand, serve, take, ask, announce };
}
