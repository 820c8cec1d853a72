import { blocksVerdict, type Evidence, type ZoneEntry, ZoneScan } from '@tidemark/core';
import type { StuckZonesAnswer, StuckZonesRequest } from '@tidemark/runtime';
import { groupByReason } from './reasons.ts';

/** In status rows. It keeps one page from holding up other requests. */
const WORK_PER_PAGE = 50_000;

function isWanted(zone: ZoneEntry, { orgId, zones, search = '' }: StuckZonesRequest): boolean {
  if (orgId && zone.orgId !== orgId) return false;
  return zone.name.includes(search) && (zones?.includes(zone.name) ?? true);
}

/** A page of the live zones whose latest version is not propagated, by name. */
export function listStuckZones(evidence: Evidence, request: StuckZonesRequest): StuckZonesAnswer {
  const scan = new ZoneScan(evidence);
  const items: StuckZonesAnswer['items'] = [];
  let last = request.after;
  for (const zone of evidence.index.zones.after(request.after)) {
    if (!isWanted(zone, request)) continue;
    if (items.length === request.limit || scan.work > WORK_PER_PAGE) return { items, next: last };
    last = zone.name;
    const question = { version: zone.version, ignoreOffline: false };
    if (scan.isPropagated(zone, question)) continue;
    const behind = [...scan.rowsOf(zone)].filter((row) => blocksVerdict(zone, row, question));
    items.push({ zoneId: zone.id, why: groupByReason(behind) || 'no node is there to confirm it' });
  }
  return { items, next: null };
}
