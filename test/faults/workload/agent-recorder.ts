import { isDeepStrictEqual } from 'node:util';
import type { PollAnswer, PollRequest, ZoneBody, ZoneDelta } from '@tidemark/contracts';
import { compareKeys, keyOf } from '@tidemark/dns';
import type { Contents, NodeHistory, Poll } from '../history.ts';
import { contentIn, isRefusedTrial } from './content.ts';

interface Listing {
  atMs: number;
  zones: Map<string, ZoneBody>;
  contents: Contents;
  isComplete: boolean;
}

/** Turns the agent's polls and their answers into the history that the other nodes write themselves. */
export class AgentRecorder {
  readonly #record: NodeHistory;
  /** By cursor: what the answers up to it add up to. */
  readonly #listings = new Map<string, Listing>();
  #reported: Pick<Poll, 'holding' | 'handed'> = { holding: 0, handed: -1 };

  constructor(record: NodeHistory) {
    this.#record = record;
  }

  /** Returns what to call when the poll has ended, with its answer if it got one. */
  notePoll(request: PollRequest): (answer: PollAnswer | null) => void {
    const fromMs = Date.now();
    const after = request.after === undefined ? request.applied : request.after;
    const base = this.#listings.get(after ?? '');
    // The agent drops an answer when it has given up on the poll. Its next cursor shows what it took.
    if (after && base?.isComplete) this.#noteHanded(after, base);
    const reported = this.#noteReport(request);

    return (answer) => {
      const isAnswered = answer !== null;
      this.#record.polls.push({ ...reported, fromMs, untilMs: Date.now(), isAnswered });
      if (answer) this.#listings.set(answer.cursor, extend(base, answer));
    };
  }

  #noteHanded(cursor: string, { atMs, contents }: Listing): void {
    const last = this.#record.handed.at(-1);
    if (last?.cursor === cursor && isDeepStrictEqual(last.contents, contents)) return;
    this.#record.handed.push({ atMs, cursor, contents });
  }

  /**
   * The agent polls while it applies, so a report need not be of its latest holding. It is of the
   * next one that fits it. If none does, the report is false, and the latest one will show that.
   */
  #noteReport({ applied, rejected = [] }: PollRequest): Pick<Poll, 'holding' | 'handed'> {
    const { holdings } = this.#record;
    const handed = this.#record.handed.findLastIndex(({ cursor }) => cursor === applied);
    if (handed < 0) return this.#reported;

    const given = this.#record.handed[handed].contents;
    // A zone whose trial alone it refuses is not among the rejections.
    const refusedIds = Object.keys(given).filter((zoneId) => isRefusedTrial(given[zoneId]));
    refusedIds.push(...rejected.map(({ zone_id }) => zone_id));
    const accepted = (contents: Contents): Contents => {
      const rest = { ...contents };
      for (const zoneId of refusedIds) delete rest[zoneId];
      return rest;
    };
    const claimed = accepted(given);
    const fitting = holdings.findIndex(
      ({ contents }, place) =>
        place >= this.#reported.holding && isDeepStrictEqual(accepted(contents), claimed),
    );
    this.#reported = { handed, holding: fitting < 0 ? holdings.length - 1 : fitting };
    return this.#reported;
  }
}

/** It takes no notice of the digest: the result is judged by its content. */
function applyDelta(
  base: ZoneBody | undefined,
  { changed, deleted, ...zone }: ZoneDelta,
): ZoneBody {
  const replaced = new Set([...changed, ...deleted].map(keyOf));
  const kept = base?.records.filter((set) => !replaced.has(keyOf(set))) ?? [];
  return { ...zone, records: [...kept, ...changed].sort(compareKeys) };
}

function extend(base: Listing | undefined, answer: PollAnswer): Listing {
  const zones = new Map(answer.reset ? [] : base?.zones);
  const contents = answer.reset ? {} : { ...base?.contents };
  for (const zoneId of answer.removed) {
    zones.delete(zoneId);
    delete contents[zoneId];
  }
  const expanded = (answer.deltas ?? []).map((delta) =>
    applyDelta(zones.get(delta.zone_id), delta),
  );
  for (const zone of [...answer.zones, ...expanded]) {
    zones.set(zone.zone_id, zone);
    contents[zone.zone_id] = contentIn(zone);
  }
  return { atMs: Date.now(), zones, contents, isComplete: !answer.more };
}
