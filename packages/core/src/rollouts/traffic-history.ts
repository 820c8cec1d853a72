import type { TrafficCounts } from '@tidemark/contracts';
import { CONTROL_GROUP } from '../log/rollout-roles.ts';
import type { TrafficSample } from './traffic-rule.ts';

/** The short span catches a sudden break on a busy site, and the long one adds up a quiet site. */
const SHORT_SPAN_SECONDS = 10;
const LONG_SPAN_SECONDS = 300;

function noRequests(): TrafficCounts {
  return { requests: 0, errors: 0, blocked: 0 };
}

function addTo(total: TrafficCounts, counts: TrafficCounts): void {
  total.requests += counts.requests;
  total.errors += counts.errors;
  total.blocked += counts.blocked;
}

/** One rollout's recent requests: by wave or control group, and by the second they were reported in. */
export class TrafficHistory {
  readonly #byGroup = new Map<number, Map<number, TrafficCounts>>();

  add(group: number, counts: TrafficCounts, nowMs: number): void {
    const second = Math.floor(nowMs / 1000);
    const bySecond = this.#byGroup.get(group) ?? new Map<number, TrafficCounts>();
    const total = bySecond.get(second) ?? noRequests();
    addTo(total, counts);
    this.#byGroup.set(group, bySecond.set(second, total));
    for (const oldest of bySecond.keys()) {
      if (oldest > second - LONG_SPAN_SECONDS) break;
      bySecond.delete(oldest);
    }
  }

  /** None reaches back before the wave, or trouble at the origin would weigh more on one side. */
  samplesOf(wave: { number: number; atMs: number }, nowMs: number): TrafficSample[] {
    return [SHORT_SPAN_SECONDS, LONG_SPAN_SECONDS].map((spanSeconds) => {
      const firstSecond = Math.floor(Math.max(wave.atMs, nowMs - spanSeconds * 1000) / 1000);
      return {
        wave: this.#sumFrom(firstSecond, wave.number),
        others: this.#sumFrom(firstSecond, CONTROL_GROUP),
      };
    });
  }

  #sumFrom(firstSecond: number, group: number): TrafficCounts {
    const total = noRequests();
    for (const [second, counts] of this.#byGroup.get(group) ?? []) {
      if (second >= firstSecond) addTo(total, counts);
    }
    return total;
  }
}
