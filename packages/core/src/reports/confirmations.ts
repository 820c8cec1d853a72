import type { Rejection } from '@tidemark/contracts';
import type { Cursor } from '../log/cursor.ts';
import { countLeading } from '../sorted.ts';

export type ClearedRejection = Omit<Rejection, 'reason'>;

/** One change of a node's report. */
export interface Confirmation {
  /** Its number among the whole fleet's confirmations. */
  sequence: number;
  atMs: number;
  /** Undefined when no earlier report was on record. */
  before: Cursor | null | undefined;
  after: Cursor | null;
  cleared: readonly ClearedRejection[];
}

/** One node's report changes, arranged to find the one that brought it a given revision. */
export class Confirmations {
  /** Ascending in `before`. When a node goes back, the changes that it has to repeat are dropped. */
  #steps: Confirmation[] = [];
  /** The changes in which it stopped rejecting each zone, oldest first. */
  #clearingsByZone: Map<string, Confirmation[]> | null = null;

  add(confirmation: Confirmation): void {
    const start = startRevision(confirmation);
    this.#steps.length = countLeading(this.#steps, (step) => startRevision(step) < start);
    this.#steps.push(confirmation);
    for (const { zone_id } of confirmation.cleared) {
      this.#clearingsByZone ??= new Map();
      const clearings = this.#clearingsByZone.get(zone_id) ?? [];
      clearings.push(confirmation);
      this.#clearingsByZone.set(zone_id, clearings);
    }
  }

  /** The last change before which the node either lacked the revision or rejected the zone. */
  lastStepTo(revision: number, zoneId: string): Confirmation | undefined {
    const step = this.#steps[countLeading(this.#steps, (s) => startRevision(s) < revision) - 1];
    const cleared = this.clearingsOf(zoneId).at(-1);
    return cleared && cleared.sequence > (step?.sequence ?? 0) ? cleared : step;
  }

  clearingsOf(zoneId: string): readonly Confirmation[] {
    return this.#clearingsByZone?.get(zoneId) ?? [];
  }

  forgetBefore(sequence: number): void {
    const isKept = (step: Confirmation): boolean => step.sequence >= sequence;
    this.#steps = this.#steps.filter(isKept);
    for (const [zoneId, clearings] of this.#clearingsByZone ?? []) {
      if (clearings.some(isKept)) this.#clearingsByZone?.set(zoneId, clearings.filter(isKept));
      else this.#clearingsByZone?.delete(zoneId);
    }
  }
}

function startRevision(confirmation: Confirmation): number {
  return confirmation.before?.revision ?? 0;
}
