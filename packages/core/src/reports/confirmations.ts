import type { Rejection } from '@tidemark/contracts';
import type { Cursor } from '../log/cursor.ts';
import { countLeading } from '../sorted.ts';

export type EndedRejection = Omit<Rejection, 'reason' | 'detail'>;

/** A node's report of a new cursor, or of the end of a rejection. */
export interface Confirmation {
  /** Its number among the whole fleet's confirmations. */
  sequence: number;
  atMs: number;
  /** Undefined when no earlier report was on record. */
  before: Cursor | null | undefined;
  after: Cursor | null;
  ended: readonly EndedRejection[];
}

/** One node's report changes, arranged to find the one that brought it a given revision. */
export class Confirmations {
  /** Ascending in `before`. When a node goes back, the changes that it has to repeat are dropped. */
  #byStart: Confirmation[] = [];
  /** The changes in which it stopped rejecting each zone, oldest first. */
  #endedByZone: Map<string, Confirmation[]> | null = null;

  add(confirmation: Confirmation): void {
    const start = startRevision(confirmation);
    this.#byStart.length = countLeading(this.#byStart, (kept) => startRevision(kept) < start);
    this.#byStart.push(confirmation);
    for (const { zone_id } of confirmation.ended) {
      this.#endedByZone ??= new Map();
      const endings = this.#endedByZone.get(zone_id) ?? [];
      endings.push(confirmation);
      this.#endedByZone.set(zone_id, endings);
    }
  }

  /** Where the node reached the revision or stopped rejecting the zone, whichever came later. */
  confirmationOf(revision: number, zoneId: string): Confirmation | undefined {
    const reached =
      this.#byStart[countLeading(this.#byStart, (kept) => startRevision(kept) < revision) - 1];
    const ended = this.endedRejectionsOf(zoneId).at(-1);
    return ended && ended.sequence > (reached?.sequence ?? 0) ? ended : reached;
  }

  endedRejectionsOf(zoneId: string): readonly Confirmation[] {
    return this.#endedByZone?.get(zoneId) ?? [];
  }

  forgetBefore(sequence: number): void {
    const isKept = (kept: Confirmation): boolean => kept.sequence >= sequence;
    this.#byStart = this.#byStart.filter(isKept);
    for (const [zoneId, endings] of this.#endedByZone ?? []) {
      if (endings.some(isKept)) this.#endedByZone?.set(zoneId, endings.filter(isKept));
      else this.#endedByZone?.delete(zoneId);
    }
  }
}

function startRevision(confirmation: Confirmation): number {
  return confirmation.before?.revision ?? 0;
}
