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
  /** The last change in which it stopped rejecting each zone. */
  #endedByZone: Map<string, Confirmation> | null = null;

  add(confirmation: Confirmation): void {
    const start = startRevision(confirmation);
    this.#byStart.length = countLeading(this.#byStart, (kept) => startRevision(kept) < start);
    this.#byStart.push(confirmation);
    for (const { zone_id } of confirmation.ended) {
      this.#endedByZone ??= new Map();
      this.#endedByZone.set(zone_id, confirmation);
    }
  }

  /** Where the node reached the revision or stopped rejecting the zone, whichever came later. */
  confirmationOf(revision: number, zoneId: string): Confirmation | undefined {
    const reached =
      this.#byStart[countLeading(this.#byStart, (kept) => startRevision(kept) < revision) - 1];
    const ended = this.#endedByZone?.get(zoneId);
    return ended && ended.sequence > (reached?.sequence ?? 0) ? ended : reached;
  }

  forgetBefore(sequence: number): void {
    this.#byStart = this.#byStart.filter((kept) => kept.sequence >= sequence);
    for (const [zoneId, ending] of this.#endedByZone ?? []) {
      if (ending.sequence < sequence) this.#endedByZone?.delete(zoneId);
    }
  }
}

function startRevision(confirmation: Confirmation): number {
  return confirmation.before?.revision ?? 0;
}
