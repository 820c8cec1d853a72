import type { ZoneOwner, ZoneProgress } from '@tidemark/contracts';
import {
  blocksVerdict,
  type Evidence,
  isLagging,
  type StatusRow,
  type ZoneEntry,
  ZoneScan,
} from '@tidemark/core';
import type { ZonesBehindAnswer, ZonesBehindRequest } from '@tidemark/runtime';
import { groupByReason } from './reasons.ts';

/** In status rows. It keeps one page from holding up other requests. */
const WORK_PER_PAGE = 50_000;

export function ownerOf({ index }: Evidence, { id, name, orgId }: ZoneEntry): ZoneOwner {
  return { zone_id: id, zone: name, org_id: orgId, org: index.orgs.byId(orgId)?.name ?? orgId };
}

export function progressOf(
  { timing, nowMs }: Evidence,
  scan: ZoneScan,
  zone: ZoneEntry,
): ZoneProgress {
  const { version } = zone;
  const question = { version, ignoreOffline: false };
  if (scan.isPropagated(zone, question)) return { version, state: 'propagated', why: null };

  const behind = [...scan.rowsOf(zone)].filter((row) => blocksVerdict(zone, row, question));
  if (behind.length === 0)
    return { version, state: 'stuck', why: 'no node is there to confirm it' };
  const isStuck = ({ silent, rejection, pendingSinceMs }: StatusRow): boolean =>
    silent || rejection !== undefined || isLagging(pendingSinceMs, timing, nowMs);
  return { version, state: behind.some(isStuck) ? 'stuck' : 'pending', why: groupByReason(behind) };
}

/** A page of the live zones whose latest version is not propagated, by name. */
export function listZonesBehind(
  evidence: Evidence,
  request: ZonesBehindRequest,
): ZonesBehindAnswer {
  const { orgId, zones, onlyStuck, limit } = request;
  const scan = new ZoneScan(evidence);
  const items: ZonesBehindAnswer['items'] = [];
  let last = request.after;
  for (const zone of evidence.index.zones.after(request.after)) {
    const isInScope = (!orgId || zone.orgId === orgId) && (!zones || zones.includes(zone.name));
    if (!isInScope || !scan.mayBeBehind(zone)) continue;
    if (items.length === limit || scan.work > WORK_PER_PAGE) return { items, next: last };
    last = zone.name;
    const progress = progressOf(evidence, scan, zone);
    if (progress.state === 'stuck' || (progress.state === 'pending' && !onlyStuck)) {
      items.push({ ...ownerOf(evidence, zone), progress });
    }
  }
  return { items, next: null };
}
