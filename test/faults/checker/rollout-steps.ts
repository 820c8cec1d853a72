import { readContent } from '../edits.ts';
import type { History, NodeHistory } from '../history.ts';
import { isRollback } from '../lineage.ts';
import { failsCheck, isRefused } from '../workload/content.ts';
import {
  latestRolloutsOf,
  nodesReached,
  periodsByEdit,
  sharedMs,
  type Transition,
  transitionsOf,
  wasAskedFor,
} from './rollout-facts.ts';
import { type Finding, Truth } from './truth.ts';

/** A request starts one rollout. That ends once, and makes one version if it completes, else none. */
export function wrongCommits(history: History): Finding[] {
  const revived = transitionsOf(history).filter(({ before, row }) => {
    const isWithdrawal = before.state === 'aborted' && !before.withdrawn && row.withdrawn;
    return ['completed', 'aborted'].includes(before.state) && !isWithdrawal;
  });
  const findings = revived.map(({ before, row }) => ({
    atMs: row.atMs,
    detail: `${row.edit} became ${row.state} after it was ${before.state}`,
  }));

  for (const { log } of history.timelines) {
    const versions = log.filter((row) => row.kind === 'zone');
    const started = new Set<string>();
    for (const { edit, state, version, atMs } of latestRolloutsOf(log)) {
      if (started.has(edit)) findings.push({ atMs, detail: `${edit} started a second rollout` });
      started.add(edit);
      const made = versions.filter(({ write }) => write === edit).map((zone) => zone.version);
      if (String(made) === String(state === 'completed' ? [version] : [])) continue;
      findings.push({ atMs, detail: `${edit} is ${state}, and made the versions [${made}]` });
    }
  }
  return findings;
}

/** Only a person, a change that conflicts, or a node that the trial really troubled aborts one. */
export function needlessAborts(history: History): Finding[] {
  function wasTroubled(node: NodeHistory, { row }: Transition): boolean {
    return node.handed.some(({ atMs, contents }) => {
      const content = contents[row.zoneId];
      if (atMs > row.atMs || !content || readContent(content).trial !== row.edit) return false;
      return failsCheck(row.edit) || (node.refusesBadZones && isRefused(content));
    });
  }

  function hasCause(transition: Transition): boolean {
    const { timeline, row } = transition;
    // What conflicts with a rollout is logged straight after the abort, and the serial that it raises.
    const next = timeline.log
      .slice(row.revision, row.revision + 2)
      .find(({ kind }) => kind !== 'serial');
    const isReplaced =
      next?.kind === 'rollout' &&
      next.zoneId === row.zoneId &&
      next.waves.length === 0 &&
      next.state === 'running';
    const isOverruled =
      next?.kind === 'zone' && next.id === row.zoneId && (next.deleted || isRollback(next.write));
    if (isReplaced || isOverruled || wasAskedFor(history, 'abort', row)) return true;
    const reached = history.nodes.filter(({ id }) => nodesReached(row).includes(id));
    return reached.some((node) => wasTroubled(node, transition));
  }

  return transitionsOf(history)
    .filter(({ before, row }) => before.state !== 'aborted' && row.state === 'aborted')
    .filter((transition) => !hasCause(transition))
    .map(({ row }) => ({ atMs: row.atMs, detail: `${row.edit} was aborted: ${row.why}` }));
}

/** A wave starts, or a rollout commits, only when the nodes reached so far have baked the trial. */
export function earlyAdvances(history: History): Finding[] {
  const truth = new Truth(history);
  const nodes = history.nodes.map((node) => ({ ...node, served: periodsByEdit(node) }));

  /** A node that left the zone's pools at some time since the last wave may have been left out. */
  function stayed(nodeId: string, { timeline, before, row }: Transition): boolean {
    for (let revision = before.waves.at(-1).revision; revision < row.revision; revision++) {
      const state = truth.stateAt(timeline, revision);
      if (!state.zone(row.zoneId).pools.includes(state.poolOf(nodeId))) return false;
    }
    return true;
  }

  function obstacles(transition: Transition): string[] {
    const { before, row } = transition;
    const lastWave = before.waves.at(-1);
    if (row.state === 'completed' && wasAskedFor(history, 'promote', row)) return [];
    if (before.state === 'paused') return ['it was paused'];
    if (!lastWave) return row.state === 'completed' ? ['it had no wave'] : [];
    const hasResumes = wasAskedFor(history, 'resume', row);
    const isResumed = before.isResumed && hasResumes;
    if (before.manual && !isResumed) return ['nobody had approved it'];

    const excused = hasResumes ? before.excusedIds : [];
    const due = nodes.filter(({ id }) => {
      return nodesReached(before).includes(id) && !excused.includes(id) && stayed(id, transition);
    });
    const sinceWave = { fromMs: lastWave.atMs, untilMs: row.atMs };
    return due.flatMap(({ name, served }) => {
      if (failsCheck(row.edit)) return `its check failed on ${name}`;
      const heldMs = sharedMs(served.get(row.edit) ?? [], sinceWave);
      // Resuming skips the bake, but not the nodes that the person was not told of.
      const isEnough = heldMs > 0 && (isResumed || heldMs >= before.bakeMs);
      return isEnough ? [] : `${name} had served it for ${heldMs} of ${before.bakeMs} ms`;
    });
  }

  return transitionsOf(history)
    .filter(
      ({ before, row }) => row.state === 'completed' || row.waves.length > before.waves.length,
    )
    .flatMap((transition) => {
      const { edit, atMs } = transition.row;
      return obstacles(transition).map((why) => ({ atMs, detail: `${edit} went on, but ${why}` }));
    });
}
