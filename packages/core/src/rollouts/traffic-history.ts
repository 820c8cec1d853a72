import type { TrafficCounts } from '@tidemark/contracts';
import { CONTROL_GROUP } from '../log/rollout-roles.ts';
import type { Counts, TrafficSample } from './traffic-rule.ts';

/** The short span catches a sudden break on a busy site, and the long one adds up a quiet site. */
const SHORT_SPAN_SECONDS = 10;
const LONG_SPAN_SECONDS = 300;

export function noRequests(): Required<Counts> {
  return { requests: 0, errors: 0, blocked: 0, refused: 0, unsorted: 0 };
}

export function sumOf(parts: Iterable<Counts>): Required<Counts> {
  const total = noRequests();
  for (const { requests, errors, blocked, refused, unsorted = 0 } of parts) {
    total.requests += requests;
    total.errors += errors;
    total.blocked += blocked;
    total.refused += refused ?? 0;
    total.unsorted += refused === undefined ? requests : unsorted;
  }
  return total;
}

/** One rollout's recent requests: by wave or control group, and by the second they were reported in. */
export class TrafficHistory {
  readonly #byGroup = new Map<number, Map<number, Counts>>();
  /** By node: what it saw before the rollout, and the group that it is in now. */
  readonly #before = new Map<string, { group: number; counts: TrafficCounts }>();

  add(group: number, counts: TrafficCounts, nowMs: number): void {
    const second = Math.floor(nowMs / 1000);
    const bySecond = this.#byGroup.get(group) ?? new Map<number, Counts>();
    const total = sumOf([bySecond.get(second) ?? noRequests(), counts]);
    this.#byGroup.set(group, bySecond.set(second, total));
    for (const oldest of bySecond.keys()) {
      if (oldest > second - LONG_SPAN_SECONDS) break;
      bySecond.delete(oldest);
    }
  }

  setBefore(group: number, nodeId: string, counts: TrafficCounts): void {
    this.#before.set(nodeId, { group, counts });
  }

  /** None reaches back before the wave, or trouble at the origin would weigh more on one side. */
  samplesOf(wave: { number: number; atMs: number }, nowMs: number): TrafficSample[] {
    const before = { wave: this.#sumBefore(wave.number), others: this.#sumBefore(CONTROL_GROUP) };
    return [SHORT_SPAN_SECONDS, LONG_SPAN_SECONDS].map((spanSeconds) => {
      const firstSecond = Math.floor(Math.max(wave.atMs, nowMs - spanSeconds * 1000) / 1000);
      return {
        wave: this.#sumFrom(firstSecond, wave.number),
        others: this.#sumFrom(firstSecond, CONTROL_GROUP),
        before,
      };
    });
  }

  #sumFrom(firstSecond: number, group: number): Counts {
    const recent: Counts[] = [];
    for (const [second, counts] of this.#byGroup.get(group) ?? []) {
      if (second >= firstSecond) recent.push(counts);
    }
    return sumOf(recent);
  }

  #sumBefore(group: number): Counts {
    const members = [...this.#before.values()].filter((node) => node.group === group);
    return sumOf(members.map(({ counts }) => counts));
  }
}
