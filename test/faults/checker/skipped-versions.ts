import { parseCursor } from '@tidemark/core';
import type { History, NodeHistory, Timeline } from '../history.ts';
import { ancestryOf, isRollback } from '../lineage.ts';
import { isRefused } from '../workload/content.ts';
import { timelinesOf } from './configurations.ts';
import { withPeriods } from './events.ts';
import { type Finding, Truth } from './truth.ts';

interface Skip {
  node: string;
  zoneId: string;
  version: number;
  /** From when the node had both reported its refusal and been handed the overwrite. */
  sinceMs: number;
  timeline: Timeline;
}

/** The versions that a node refused, and that a write had overwritten in its next listing. */
export function findSkips(history: History): Skip[] {
  const truth = new Truth(history);

  function skipsAt({ name, handed, polls }: NodeHistory, place: number): Skip[] {
    const [refusal, next] = [handed[place], handed[place + 1]];
    const refused = Object.entries(refusal.contents).filter(([, content]) => isRefused(content));
    const report =
      refused.length > 0 && polls.find((poll) => poll.handed === place && poll.isAnswered);
    if (!next || !report) return [];
    const sinceMs = Math.max(report.untilMs, next.atMs);
    const timeline = timelinesOf(history, refusal.cursor).find(
      ({ fromMs, untilMs }) => fromMs < report.fromMs && sinceMs < untilMs,
    );
    if (!timeline) return [];
    const [before, after] = [refusal, next].map(({ cursor }) =>
      truth.stateAt(timeline, parseCursor(cursor).revision),
    );
    return refused.flatMap(([zoneId]) => {
      const { version, content } = before.zone(zoneId);
      const versions = after.versionsOf(zoneId);
      const ancestry = ancestryOf(versions.at(-1).version, versions);
      const isOverwritten = versions.some(
        (later) =>
          later.version > version &&
          ancestry.has(later.version) &&
          later.write.startsWith('write-') &&
          !isRollback(later.write),
      );
      // Only a write sets the records that later writes overwrite.
      const isWrite = content.startsWith(before.zone(zoneId).write);
      const isSkipped = isWrite && isRefused(content) && isOverwritten && zoneId in next.contents;
      return isSkipped ? { node: name, zoneId, version, sinceMs, timeline } : [];
    });
  }

  return history.nodes
    .filter(({ refusesBadZones }) => refusesBadZones)
    .flatMap((node) => node.handed.flatMap((_listing, place) => skipsAt(node, place)));
}

/** No answer or event calls a version propagated that was overwritten before a node would take it. */
export function skippedVersions(history: History): Finding[] {
  const yeses = history.answers.filter(({ body }) => body?.propagated);
  const events = withPeriods(history.events).filter(({ body }) => 'took_ms' in body);
  return findSkips(history).flatMap(({ node, zoneId, version, sinceMs, timeline }) => {
    const claims = [
      ...yeses.filter(({ body }) => body.zone_id === zoneId && body.version === version),
      ...events.filter(({ body }) => {
        const isListed = body.undone?.some(({ from, to }) => from <= version && version <= to);
        return body.zone_id === zoneId && body.version >= version && !isListed;
      }),
    ];
    const detail = `version ${version} of zone ${zoneId} is called propagated, but ${node} never served it`;
    return claims
      .filter(({ fromMs, untilMs }) => sinceMs < fromMs && untilMs < timeline.untilMs)
      .map(({ untilMs }) => ({ atMs: untilMs, detail }));
  });
}
