import { FOR_EVER_MS, type NodeHistory, overlaps, type Period } from '../history.ts';

/** What may truthfully be said of one node, and when. */
export class NodeFacts {
  readonly #node: NodeHistory;
  readonly #periodsByContent = new Map<string, Period[]>();

  constructor(node: NodeHistory) {
    this.#node = node;
    node.holdings.forEach(({ atMs, contents }, holding) => {
      const period = { fromMs: atMs, untilMs: supersededAtMs(node, holding) };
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

  /** At some moment of the period it really did not serve the zone. */
  wasWithout(zoneId: string, period: Period): boolean {
    const { holdings } = this.#node;
    const first = holdings.findLastIndex(({ atMs }) => atMs < period.fromMs);
    return holdings
      .slice(Math.max(0, first))
      .some(({ atMs, contents }) => atMs <= period.untilMs && !(zoneId in contents));
  }
}

/** A poll that got no answer may still be on its way, so nothing is sure to supersede it. */
function supersededAtMs({ polls }: NodeHistory, holding: number): number {
  if (polls.some((poll) => poll.holding === holding && !poll.isAnswered)) return FOR_EVER_MS;
  return polls.find((poll) => poll.holding > holding && poll.isAnswered)?.untilMs ?? FOR_EVER_MS;
}
