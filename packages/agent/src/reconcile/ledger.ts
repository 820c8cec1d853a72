import { isDeepStrictEqual } from 'node:util';
import { LIMITS, type Rejection, type ZoneBody } from '@tidemark/contracts';
import type { Batch } from '../edges/driver.ts';
import type { StoredState, StoredZone } from '../state/state-store.ts';
import type { Delivery } from './delivery.ts';

export interface ZoneFailure {
  reason: string;
  attempts: number;
  retryAtMs: number;
}

export interface Entry extends StoredZone {
  /** The edge is known to serve exactly `good`. */
  sure: boolean;
  failure: ZoneFailure | null;
}

/** Desired against served, by zone name, since that is what servers go by. It does no I/O. */
export class Ledger {
  readonly #entries = new Map<string, Entry>();
  readonly #desiredById = new Map<string, Entry>();
  readonly #unsettled = new Set<Entry>();
  readonly #unsaved = new Map<string, Entry>();
  #complete: boolean;

  constructor({ zones, complete }: StoredState) {
    this.#complete = complete;
    for (const zone of zones) {
      const entry = { ...zone, sure: false, failure: null };
      this.#entries.set(zone.name, entry);
      this.#unsettled.add(entry);
      if (zone.desired) this.#desiredById.set(zone.desired.zone_id, entry);
    }
  }

  get size(): number {
    return this.#entries.size;
  }

  /** The entries whose desired state is not known to be served. */
  unsettled(): Entry[] {
    return [...this.#unsettled];
  }

  /** What the edge last confirmed, as far as that is known. */
  lastGood(): Batch {
    const known = [...this.#entries.values()].filter((entry) => !entry.inherited);
    return new Map(known.map(({ name, good }) => [name, good]));
  }

  unsaved(): Entry[] {
    return [...this.#unsaved.values()];
  }

  markSaved(): void {
    this.#unsaved.clear();
  }

  absorb({ reset, zones }: Delivery): void {
    if (reset) {
      for (const entry of this.#entries.values()) {
        if (entry.desired && !zones.has(entry.desired.zone_id)) this.#desire(entry, null);
      }
    }
    for (const [id, zone] of zones) {
      const holder = this.#desiredById.get(id);
      if (holder && holder.name !== zone?.name) this.#desire(holder, null);
      if (zone) this.#desire(this.#entryFor(zone.name), zone);
    }
    if (!reset) return;
    for (const entry of this.#unsettled) {
      entry.comparable = entry.good === entry.desired;
      this.#unsaved.set(entry.name, entry);
    }
  }

  /** Stops trusting that anything is served. A name found only on the edge is due for removal. */
  doubtAll(namesOnEdge: string[]): void {
    for (const name of namesOnEdge) {
      if (this.#entries.has(name)) continue;
      const entry = this.#entryFor(name);
      entry.inherited = !this.#complete;
      this.#unsaved.set(name, entry);
    }
    this.#complete = true;
    for (const entry of this.#entries.values()) {
      entry.sure = false;
      this.#unsettled.add(entry);
    }
  }

  doubt(name: string, reason: string): void {
    const entry = this.#entryFor(name);
    // A repair does not wait out the backoff of a refused version.
    if (entry.sure && entry.failure) entry.failure.retryAtMs = 0;
    entry.sure = false;
    entry.failure ??= { reason, attempts: 0, retryAtMs: 0 };
    this.#unsettled.add(entry);
  }

  /** Wants nothing, and keeps nothing to fall back on. */
  abandonAll(): void {
    for (const entry of this.#entries.values()) {
      Object.assign(entry, { desired: null, good: null, sure: false, failure: null });
      this.#track(entry);
    }
    this.#desiredById.clear();
  }

  confirm(entry: Entry, served: ZoneBody | null): void {
    entry.good = served;
    entry.sure = true;
    entry.inherited = false;
    if (served === entry.desired) {
      entry.failure = null;
      entry.comparable = true;
    }
    this.#track(entry);
  }

  /** Null when a failure cannot be put as a rejection, because the zone's id is not known. */
  rejections(): Rejection[] | null {
    const rejections: Rejection[] = [];
    for (const { desired, good, sure, comparable, failure } of this.#unsettled) {
      if (!desired && !good) return null;
      const reason = (failure?.reason ?? 'not applied yet').slice(0, LIMITS.nodeMessageLength);
      const sameZone = good?.zone_id === desired?.zone_id;
      if (desired) {
        const serving_version = good && sameZone && sure && comparable ? good.version : null;
        rejections.push({
          zone_id: desired.zone_id,
          version: desired.version,
          serving_version,
          reason,
        });
      }
      if (good && !sameZone) {
        const { zone_id, version } = good;
        rejections.push({ zone_id, version, serving_version: version, reason });
      }
    }
    return rejections;
  }

  #entryFor(name: string): Entry {
    const known = this.#entries.get(name);
    if (known) return known;
    const nothing = { desired: null, good: null, comparable: true, inherited: false };
    const entry = { name, ...nothing, sure: true, failure: null };
    this.#entries.set(name, entry);
    return entry;
  }

  #desire(entry: Entry, zone: ZoneBody | null): void {
    // By content: a restored database uses the same version numbers for other zones.
    if (isDeepStrictEqual(entry.desired, zone)) return;
    if (entry.desired) this.#desiredById.delete(entry.desired.zone_id);
    if (zone) this.#desiredById.set(zone.zone_id, entry);
    entry.desired = isDeepStrictEqual(entry.good, zone) ? entry.good : zone;
    entry.failure = null;
    this.#track(entry);
  }

  #track(entry: Entry): void {
    this.#unsaved.set(entry.name, entry);
    if (!entry.sure || entry.good !== entry.desired) {
      this.#unsettled.add(entry);
      return;
    }
    this.#unsettled.delete(entry);
    if (entry.desired === null) this.#entries.delete(entry.name);
  }
}
