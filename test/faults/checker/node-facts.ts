import {
  type Contents,
  FOR_EVER_MS,
  type NodeHistory,
  overlaps,
  type Period,
  type Round,
} from '../history.ts';

/** How long a report may stay on its way while nothing is stalled or paused. */
const LATE_REPORT_MARGIN_MS = 10_000;

/** What may truthfully be said of one node, and when. */
export class NodeFacts {
  readonly #node: NodeHistory;
  readonly #periodsByHolding: Period[] = [];
  readonly #periodsByContent = new Map<string, Period[]>();

  constructor(node: NodeHistory, rounds: Round[]) {
    this.#node = node;
    node.holdings.forEach(({ atMs, contents }, holding) => {
      const period = { fromMs: atMs, untilMs: supersededAtMs(node, holding, rounds) };
      this.#periodsByHolding.push(period);
      for (const [zoneId, write] of Object.entries(contents)) {
        const periods = this.#periodsByContent.get(zoneId + write) ?? [];
        periods.push(period);
        this.#periodsByContent.set(zoneId + write, periods);
      }
    });
  }

  /** It had applied exactly this content, and the gateway had not yet taken a later report. */
  vouchesFor(zoneId: string, write: string, period: Period): boolean {
    const periods = this.#periodsByContent.get(zoneId + write) ?? [];
    return periods.some((candidate) => overlaps(candidate, period));
  }

  /** The whole configurations, refused zones included, that its report may have named. */
  configurationsDuring(period: Period): Contents[] {
    // The first holding is the empty one that it starts with. Each later one comes of a listing.
    return this.#periodsByHolding.flatMap((candidate, holding) =>
      overlaps(candidate, period) ? [this.#node.handed[holding - 1]?.contents ?? {}] : [],
    );
  }

  /** At some moment of the period it really did not serve the zone. */
  wasWithout(zoneId: string, period: Period): boolean {
    const { holdings } = this.#node;
    const first = holdings.findLastIndex(({ atMs }) => atMs < period.fromMs);
    return holdings
      .slice(Math.max(0, first))
      .some(({ atMs, contents }) => atMs <= period.untilMs && !(zoneId in contents));
  }
}

/** A poll that got no answer may arrive late, and only one sent after that is sure to replace it. */
function supersededAtMs({ polls }: NodeHistory, holding: number, rounds: Round[]): number {
  const unanswered = polls.findLast((poll) => poll.holding === holding && !poll.isAnswered);
  const arrivedByMs = unanswered ? latestArrivalMs(unanswered.untilMs, rounds) : 0;
  const successor = polls.find(
    (poll) => poll.holding > holding && poll.isAnswered && poll.fromMs >= arrivedByMs,
  );
  return successor?.untilMs ?? FOR_EVER_MS;
}

/** The margin runs only between rounds' faults, since the next round may hold a report up again. */
function latestArrivalMs(givenUpAtMs: number, rounds: Round[]): number {
  let arrivalMs = givenUpAtMs + LATE_REPORT_MARGIN_MS;
  for (const { startedAtMs, healedAtMs } of rounds) {
    if (startedAtMs > arrivalMs) break;
    arrivalMs += Math.max(0, healedAtMs - Math.max(startedAtMs, givenUpAtMs));
  }
  return arrivalMs;
}
