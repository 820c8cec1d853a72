import type { History } from '../history.ts';
import { ancestryOf } from '../lineage.ts';
import { withPeriods } from './events.ts';
import { type Finding, Truth } from './truth.ts';

/** A `propagated` event speaks for every earlier version, except exactly those that were undone, superseded or withdrawn. */
export function wrongUndoneRanges(history: History): Finding[] {
  const truth = new Truth(history);
  return withPeriods(history.events).flatMap((event) => {
    const { body } = event;
    if (!('took_ms' in body)) return [];
    const earlier = Array.from({ length: body.version - 1 }, (_unused, place) => place + 1);
    const listed = earlier.filter((version) =>
      body.undone?.some(({ from, to }) => from <= version && version <= to),
    );

    const candidates = truth
      .statesDuring(event)
      .map((state) => ({
        state,
        ancestry: ancestryOf(body.version, state.versionsOf(body.zone_id)),
      }))
      .filter(({ ancestry }) => ancestry.size > 0)
      .map(({ state, ancestry }) => {
        const versions = state
          .versionsOf(body.zone_id)
          .filter(({ version }) => version <= body.version);
        const lastServed = versions.findLast(({ pools }) => pools.length > 0)?.version ?? 0;
        const withdrawn = lastServed === body.version ? 0 : lastServed;
        return earlier.filter(
          (version) =>
            version <= withdrawn ||
            !ancestry.has(version) ||
            state.isLoggedAsSuperseded(body.zone_id, version),
        );
      });
    // An event about a version that never was is a false claim, and is reported as that.
    if (candidates.length === 0) return [];
    if (candidates.some((undone) => String(undone) === String(listed))) return [];
    const detail = `event ${body.id} lists [${listed}] as undone, not [${candidates.at(-1)}]`;
    return [{ atMs: event.untilMs, detail }];
  });
}
