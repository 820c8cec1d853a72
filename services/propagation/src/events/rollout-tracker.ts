import { statusSubjects, type ZoneChangedEvent } from '@tidemark/contracts';
import type { Evidence, RolloutEntry } from '@tidemark/core';
import { stamp, type TaggedEvent } from './event.ts';

/** Makes a `changed` event of each rollout entry. Each round empties it, so it has nothing to save. */
export class RolloutTracker {
  /** By the id that its event will have. */
  readonly #unpublished = new Map<string, RolloutEntry>();

  addEntry(rollout: RolloutEntry): void {
    this.#unpublished.set(`${rollout.id}.${rollout.mark}`, rollout);
  }

  replay({ id }: ZoneChangedEvent): void {
    this.#unpublished.delete(id);
  }

  round({ index, nowMs }: Evidence): TaggedEvent[] {
    const events = [...this.#unpublished].map(([eventId, entry]): TaggedEvent => {
      const { id, orgId, zoneId, state, why, version } = entry;
      const wave = entry.waves.at(-1)?.number ?? 0;
      const withdrawn = state === 'aborted' && entry.deleted;
      const body = {
        ...stamp(nowMs),
        id: eventId,
        zone_id: zoneId,
        // As of the entry, so that the event says the same if it is published again.
        desired_version: index.zoneAt(zoneId, entry.revision)?.version ?? entry.baseVersion,
        changes: [],
        rollout: { id, state, why, wave, version, withdrawn },
      };
      return { kind: 'changed', subject: statusSubjects.changed(orgId, zoneId), body };
    });
    this.#unpublished.clear();
    return events;
  }
}
