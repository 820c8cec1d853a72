import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { natsOptions, statusSubjects } from '@tidemark/contracts';
import { connect } from 'nats';
import { eventually } from '../../support/processes.ts';
import { zoneName } from '../seed.ts';
import { useRolloutsAndCertificates } from '../systems/in-use.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatMs,
  formatSpread,
  inBatches,
  readMetric,
  Scope,
  spreadOf,
  timeMs,
} from '../tools.ts';

const CHANGES_PER_SECOND = 50;
const SECONDS = 60;
const WARM_UP_CHANGES = 1000;
const CHANGES = CHANGES_PER_SECOND * SECONDS;
const MOST_DRAIN_MS = 3000;
const WRITERS = 50;

/** A backlog anywhere shows as a growing time from when a change was due to its `propagated` event. */
export function measureChurn(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: 1000, zones: CHANGES + WARM_UP_CHANGES });
    await useRolloutsAndCertificates(scope, tidemark);
    const writers = Array.from({ length: WRITERS }, () => tidemark.connect(tidemark.config.url));
    await tidemark.startFleet({ discardsZones: true });
    // The same work, as fast as it goes, so that the measure starts on compiled code.
    await inBatches([...Array(WARM_UP_CHANGES).keys()], WRITERS, (place) =>
      tidemark.change(zoneName(CHANGES + place), writers[place % WRITERS]),
    );
    await tidemark.changeAndWait(zoneName(CHANGES));
    await eventually(async () => {
      assert.equal(await readMetric(tidemark.propagation.url, 'tidemark_status_backlog'), 0);
    });
    const { stack } = tidemark;
    const placeById = new Map<string, number>();
    for await (const { zone_id, name } of stack.client.list('listZones', {
      params: { org: stack.org },
    })) {
      placeById.set(zone_id, Number(/\d+/.exec(name)?.[0]));
    }

    const nats = await connect(natsOptions(stack.natsUrl));
    scope.defer(() => nats.close());
    const startMs = performance.now();
    const dueMs = (place: number): number => startMs + (place * 1000) / CHANGES_PER_SECOND;
    const tookMs = new Map<number, number>();
    nats.subscribe(statusSubjects.propagated('*', '*'), {
      callback: (_error, message) => {
        const { zone_id, version } = message.json<{ zone_id: string; version: number }>();
        const place = placeById.get(zone_id);
        if (version > 1 && place < CHANGES) tookMs.set(place, performance.now() - dueMs(place));
      },
    });

    async function write(first: number): Promise<void> {
      for (let place = first; place < CHANGES; place += WRITERS) {
        await sleep(Math.max(0, dueMs(place) - performance.now()));
        await tidemark.change(zoneName(place), writers[first]);
      }
    }
    await Promise.all(Array.from({ length: WRITERS }, (_unused, first) => write(first)));
    const drainMs = await timeMs(() =>
      eventually(() => {
        if (tookMs.size < CHANGES)
          throw new Error(`${CHANGES - tookMs.size} changes never propagated`);
      }, 60_000),
    );

    const third = (which: number) =>
      spreadOf(
        [...tookMs]
          .filter(([place]) => Math.floor((3 * place) / CHANGES) === which)
          .map(([, ms]) => ms),
      );
    const [first, last] = [third(0), third(2)];
    const result = `change to its \`propagated\` event: ${formatSpread(first)} in the first 20 s, ${formatSpread(last)} in the last; done ${formatMs(drainMs)} after the last change`;
    return [
      {
        measure: '50 changes a second for 60 s, 1,000 nodes',
        result,
        target: 'no growing backlog',
        met: last.median <= 1.25 * first.median && drainMs < MOST_DRAIN_MS,
      },
    ];
  });
}
