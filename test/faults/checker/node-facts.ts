import { readContent, versionsIn } from '../edits.ts';
import {
  type Contents,
  FOR_EVER_MS,
  type History,
  type NodeHistory,
  overlaps,
  type Period,
  type Round,
} from '../history.ts';

/** How long a report may stay on its way while nothing is stalled or paused. */
const LATE_REPORT_MARGIN_MS = 10_000;

type Handed = NodeHistory['handed'][number];

/** What a node reports before its first listing. */
const NOTHING_HANDED: Handed = { atMs: 0, cursor: '', contents: {} };

/** What may truthfully be said of one node, and when. */
export class NodeFacts {
  readonly #node: NodeHistory;
  /** Each loss of reports lasts, for this node, until it has reported again. */
  readonly #losses: Period[];
  readonly #periodsByContent = new Map<string, Period[]>();
  readonly #periodsByTrial = new Map<string, Period[]>();
  readonly #onRecord: (Period & { contents: Contents })[] = [];
  readonly #listings: { handed: Handed; period: Period }[];

  constructor(node: NodeHistory, { rounds, reportLosses }: History) {
    this.#node = node;
    const handedUntilMs = supersededAtMs(node, 'handed', rounds);
    const heldUntilMs = supersededAtMs(node, 'holding', rounds);
    this.#losses = reportLosses.map((loss) => {
      const next = node.polls.find((poll) => poll.isAnswered && poll.fromMs >= loss.untilMs);
      return { ...loss, untilMs: next?.untilMs ?? FOR_EVER_MS };
    });
    this.#listings = [NOTHING_HANDED, ...node.handed].map((handed, place) => ({
      handed,
      period: { fromMs: handed.atMs, untilMs: handedUntilMs(place - 1) },
    }));
    node.holdings.forEach(({ atMs, contents }, place) => {
      const onRecord = { fromMs: atMs, untilMs: heldUntilMs(place) };
      this.#onRecord.push({ ...onRecord, contents });
      for (const [zoneId, content] of Object.entries(contents)) {
        for (const version of versionsIn(content)) {
          addPeriod(this.#periodsByContent, zoneId + version, onRecord);
        }
        const { trial } = readContent(content);
        if (trial) addPeriod(this.#periodsByTrial, zoneId + trial, onRecord);
      }
    });
  }

  /** It had applied this content, or a trial on top, and no later report had replaced that. */
  vouchesFor(zoneId: string, content: string, period: Period): boolean {
    return anyOverlaps(this.#periodsByContent.get(zoneId + content) ?? [], period);
  }

  vouchesForTrial(zoneId: string, edit: string, period: Period): boolean {
    return anyOverlaps(this.#periodsByTrial.get(zoneId + edit) ?? [], period);
  }

  /** Every report of it that may have been on record has one of these trials. */
  hasOnlyTrials(zoneId: string, edits: string[], period: Period): boolean {
    if (!edits.some((edit) => this.vouchesForTrial(zoneId, edit, period))) return false;
    return this.#onRecord
      .filter((holding) => overlaps(holding, period))
      .every(({ contents }) => edits.includes(readContent(contents[zoneId] ?? '').trial));
  }

  /** The whole configurations, refused zones included, that its report may have named. */
  configurationsDuring(period: Period): Handed[] {
    const possible = this.#listings.filter((listing) => overlaps(listing.period, period));
    return possible.map(({ handed }) => handed);
  }

  /** At some moment of the period, Redis may have lost its latest report. */
  mayBeUnreported(period: Period): boolean {
    return anyOverlaps(this.#losses, period);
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

/**
 * For each place in one of the node's lists, when a later report had surely replaced it. A poll that
 * got no answer may arrive late, and only one sent after that is sure to replace it.
 */
function supersededAtMs(
  { polls }: NodeHistory,
  list: 'holding' | 'handed',
  rounds: Round[],
): (place: number) => number {
  const answered = polls.filter((poll) => poll.isAnswered);
  const unanswered = polls.filter((poll) => !poll.isAnswered);
  const lastUnanswered = new Map(unanswered.map((poll) => [poll[list], poll]));
  // Places are asked for in rising order, so each search starts where the one before did.
  let first = 0;
  return (place) => {
    const late = lastUnanswered.get(place);
    const arrivedByMs = late ? latestArrivalMs(late.untilMs, rounds) : 0;
    while (first < answered.length && answered[first][list] <= place) first += 1;
    for (let next = first; next < answered.length; next++) {
      const poll = answered[next];
      if (poll.fromMs >= arrivedByMs && poll[list] > place) return poll.untilMs;
    }
    return FOR_EVER_MS;
  };
}

function addPeriod(periodsByKey: Map<string, Period[]>, key: string, period: Period): void {
  const periods = periodsByKey.get(key) ?? [];
  periods.push(period);
  periodsByKey.set(key, periods);
}

function anyOverlaps(periods: Period[], period: Period): boolean {
  return periods.some((candidate) => overlaps(candidate, period));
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
