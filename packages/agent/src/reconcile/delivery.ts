import type { PollAnswer, ZoneBody } from '@tidemark/contracts';

/** Consecutive answers, folded into one. */
export interface Delivery {
  /** A full listing: whatever it does not name is to be dropped. */
  reset: boolean;
  /** By zone id, oldest first; null for a removal. */
  zones: Map<string, ZoneBody | null>;
}

export function deliveryOf({ reset, removed, zones }: PollAnswer): Delivery {
  const byId = new Map<string, ZoneBody | null>(removed.map((id) => [id, null]));
  for (const zone of zones) byId.set(zone.zone_id, zone);
  return { reset, zones: byId };
}

/** May change `earlier`, but never `later`, which each server is given. */
export function foldDeliveries(earlier: Delivery | null, later: Delivery): Delivery {
  if (earlier === null || later.reset) return { ...later, zones: new Map(later.zones) };
  for (const [id, zone] of later.zones) {
    earlier.zones.delete(id);
    earlier.zones.set(id, zone);
  }
  return earlier;
}

export function hasChanges(delivery: Delivery): boolean {
  return delivery.reset || delivery.zones.size > 0;
}
