import { isDeepStrictEqual } from 'node:util';
import { LIMITS, type ZoneBody } from '@tidemark/contracts';
import { type Batch, isPutOffReason } from '../edges/driver.ts';
import type { StoredZone } from '../state/zone-record.ts';
import type { Delivery } from './delivery.ts';
import type { ZoneRejection } from './rejections.ts';

export interface ZoneFailure {
  reason: string;
  /** For the operator alone. */
  detail?: string;
  attempts: number;
  /** For a zone that is put off: the time to its next try. */
  delayMs?: number;
  retryAtMs: number;
}

export interface ZoneState extends StoredZone {
  /** The server is known to serve exactly `good`. */
  verified: boolean;
  failure: ZoneFailure | null;
}

/** The desired and the served state of each zone on one server, by name. It does no I/O. */
export class ZoneStates {
  readonly #entries = new Map<string, ZoneState>();
  readonly #desiredById = new Map<string, ZoneState>();
  readonly #outOfSync = new Set<ZoneState>();
  readonly #inRollout = new Set<ZoneState>();
  readonly #unsaved = new Set<string>();
  #complete: boolean;
  #hasUnsavedOffer = false;

  constructor(zones: StoredZone[], { complete }: { complete: boolean }) {
    this.#complete = complete;
    for (const zone of zones) {
      const entry = { ...zone, verified: false, failure: null };
      this.#entries.set(zone.name, entry);
      this.#outOfSync.add(entry);
      if (zone.desired?.rollout) this.#inRollout.add(entry);
      if (zone.desired) this.#desiredById.set(zone.desired.zone_id, entry);
    }
  }

  get size(): number {
    return this.#entries.size;
  }

  /** The control plane names organisations, but some zones came before it did. */
  get knowsOnlySomeOrgs(): boolean {
    const zones = [...this.#desiredById.values()];
    return new Set(zones.map(({ desired }) => desired?.org_id === undefined)).size > 1;
  }

  /** Of a zone that the server has not had before. */
  get hasUnsavedOffer(): boolean {
    return this.#hasUnsavedOffer;
  }

  get backlog(): number {
    return this.#outOfSync.size;
  }

  get(name: string): ZoneState | undefined {
    return this.#entries.get(name);
  }

  desired(id: string): ZoneBody | null {
    return this.#desiredById.get(id)?.desired ?? null;
  }

  /** The entries whose desired state is not known to be served. */
  outOfSync(): ZoneState[] {
    return [...this.#outOfSync];
  }

  inRollout(): ZoneState[] {
    return [...this.#inRollout];
  }

  /** What the server last confirmed, as far as that is known. */
  lastGood(): Batch {
    const known = [...this.#entries.values()].filter((entry) => !entry.inherited);
    return new Map(known.map(({ name, good }) => [name, good]));
  }

  unsavedNames(): string[] {
    return [...this.#unsaved];
  }

  markAllUnsaved(): void {
    for (const name of this.#entries.keys()) this.#unsaved.add(name);
  }

  markSaved(): void {
    this.#unsaved.clear();
    this.#hasUnsavedOffer = false;
  }

  /** The zones that a full listing drops without a word of their removal. */
  leftOutOf({ reset, zones }: Delivery): string[] {
    if (!reset) return [];
    const listed = new Set([...zones.values()].map((zone) => zone?.name));
    const left = [...this.#desiredById].filter(
      ([id, { name }]) => !zones.has(id) && !listed.has(name),
    );
    return left.map(([, { name }]) => name).sort();
  }

  applyDelivery({ reset, zones }: Delivery): void {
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
    for (const entry of this.#outOfSync) {
      entry.comparable = entry.good === entry.desired;
      this.#unsaved.add(entry.name);
    }
  }

  /** Marks every zone as unverified. A zone found only on the server is scheduled for removal. */
  invalidateAll(namesOnServer: string[]): void {
    for (const name of namesOnServer) {
      if (this.#entries.has(name)) continue;
      const entry = this.#entryFor(name);
      entry.inherited = !this.#complete;
      this.#unsaved.add(name);
    }
    this.#complete = true;
    for (const entry of this.#entries.values()) {
      entry.verified = false;
      this.#outOfSync.add(entry);
    }
  }

  invalidate(name: string, reason: string): void {
    const entry = this.#entryFor(name);
    // A repair does not wait out the backoff of a refused version.
    if (entry.verified && entry.failure) entry.failure.retryAtMs = 0;
    entry.verified = false;
    entry.failure ??= { reason, attempts: 0, retryAtMs: 0 };
    this.#outOfSync.add(entry);
  }

  /** Schedules every zone for removal, with no version to fall back on. */
  removeAll(): void {
    for (const entry of this.#entries.values()) {
      Object.assign(entry, { desired: null, good: null, verified: false, failure: null });
      this.#track(entry);
    }
    this.#desiredById.clear();
  }

  offer(entry: ZoneState, { zone_id, org_id, version }: ZoneBody): void {
    const { good, offered = [] } = entry;
    const earlier = offered.find((each) => each.zone_id === zone_id);
    if (earlier?.version === version) return;
    const others = offered.filter((each) => each.zone_id !== zone_id);
    entry.offered = [...others, { zone_id, org_id, version }];
    this.#unsaved.add(entry.name);
    this.#hasUnsavedOffer ||= !earlier && good?.zone_id !== zone_id;
  }

  confirm(entry: ZoneState, served: ZoneBody | null): void {
    entry.good = served;
    entry.verified = true;
    entry.inherited = false;
    entry.offered = undefined;
    if (served === entry.desired) {
      entry.failure = null;
      entry.comparable = true;
    }
    this.#track(entry);
  }

  /** Null when a failure cannot be put as a rejection, because the zone's id is not known. */
  rejections(): ZoneRejection[] | null {
    const rejections: ZoneRejection[] = [];
    for (const entry of this.#outOfSync) {
      const { name, desired, good, offered = [], verified, comparable, failure } = entry;
      const held = good
        ? [good, ...offered.filter(({ zone_id }) => zone_id !== good.zone_id)]
        : offered;
      if (!desired && held.length === 0) return null;
      const reason = (failure?.reason ?? 'not applied yet').slice(0, LIMITS.nodeMessageLength);
      const detail = failure?.detail?.slice(0, LIMITS.nodeMessageLength);
      const cause: Pick<ZoneRejection, 'reason' | 'detail' | 'pending'> = { reason };
      if (detail) cause.detail = detail;
      if (isPutOffReason(reason)) cause.pending = true;
      const sameZone = good?.zone_id === desired?.zone_id;
      if (desired) {
        const serving_version = good && sameZone && verified && comparable ? good.version : null;
        const { zone_id, version, org_id: orgId } = desired;
        // It has the version, and refuses only what a rollout adds. The trial's report says that.
        const isOnlyRollout =
          desired.rollout && serving_version === version && !good?.rollout?.trial;
        if (!isOnlyRollout) rejections.push({ zone_id, version, serving_version, orgId, ...cause });
      }
      for (const { zone_id, version, org_id: orgId } of held) {
        if (zone_id === desired?.zone_id) continue;
        rejections.push({
          zone_id,
          name,
          version,
          serving_version: version,
          orgId,
          ...cause,
        });
      }
    }
    return rejections;
  }

  #entryFor(name: string): ZoneState {
    const known = this.#entries.get(name);
    if (known) return known;
    const nothing = { desired: null, good: null, comparable: true, inherited: false };
    const entry = { name, ...nothing, verified: true, failure: null };
    this.#entries.set(name, entry);
    return entry;
  }

  #desire(entry: ZoneState, zone: ZoneBody | null): void {
    // By content: a restored database uses the same version numbers for other zones.
    if (isDeepStrictEqual(entry.desired, zone)) return;
    if (entry.desired) this.#desiredById.delete(entry.desired.zone_id);
    if (zone) this.#desiredById.set(zone.zone_id, entry);
    entry.desired = isDeepStrictEqual(entry.good, zone) ? entry.good : zone;
    entry.failure = null;
    this.#track(entry);
  }

  #track(entry: ZoneState): void {
    this.#unsaved.add(entry.name);
    if (entry.desired?.rollout) this.#inRollout.add(entry);
    else this.#inRollout.delete(entry);
    if (!entry.verified || entry.offered || entry.good !== entry.desired) {
      this.#outOfSync.add(entry);
      return;
    }
    this.#outOfSync.delete(entry);
    if (entry.desired === null) this.#entries.delete(entry.name);
  }
}
