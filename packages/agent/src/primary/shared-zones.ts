import { isDeepStrictEqual } from 'node:util';
import type { ZoneBody } from '@tidemark/contracts';

/** Each secondary's node is sent its own copy of a zone. This keeps one of those that are the same. */
export class SharedZones {
  readonly #byId = new Map<string, WeakRef<ZoneBody>[]>();
  readonly #collected = new FinalizationRegistry<string>((id) => {
    if (!this.#byId.get(id)?.some((reference) => reference.deref())) this.#byId.delete(id);
  });

  readonly share = (zone: ZoneBody): ZoneBody => {
    const held = (this.#byId.get(zone.zone_id) ?? []).filter((reference) => reference.deref());
    const same = held
      .map((reference) => reference.deref())
      .find((other) => other?.version === zone.version && isDeepStrictEqual(other, zone));
    this.#byId.set(zone.zone_id, same ? held : [...held, new WeakRef(zone)]);
    if (!same) this.#collected.register(zone, zone.zone_id);
    return same ?? zone;
  };
}
