import { listSome, type ZoneOwner, type ZoneProgress } from '@tidemark/contracts';
import {
  blocksVerdict,
  type Evidence,
  emptyPoolsOf,
  isLagging,
  isPropagated,
  type StatusRow,
  type ZoneEntry,
  ZoneScan,
} from '@tidemark/core';
import type { ZonesBehindAnswer, ZonesBehindRequest } from '@tidemark/runtime';
import { groupByReason } from './reasons.ts';

// These keep one page from holding up other requests. Work is counted in status rows.
const ZONES_PER_PAGE = 2000;
const WORK_PER_PAGE = 50_000;

export function ownerOf({ index }: Evidence, { id, name, orgId }: ZoneEntry): ZoneOwner {
  return { zone_id: id, zone: name, org_id: orgId, org: index.orgs.byId(orgId)?.name ?? orgId };
}

function describeLeftOut(zone: ZoneEntry, rows: StatusRow[]): string | null {
  const lacking = rows.filter((row) => row.drained && row.appliedVersion !== zone.version);
  const emptyPools = emptyPoolsOf({ zone, rows });
  const caveats = [
    lacking.length > 0 && `drained and behind: ${listSome(lacking.map(({ node }) => node.name))}`,
    emptyPools.length > 0 && `no node in ${listSome(emptyPools)}`,
  ];
  return caveats.filter(Boolean).join('; ') || null;
}

export function progressOf(evidence: Evidence, scan: ZoneScan, zone: ZoneEntry): ZoneProgress {
  const { timing, nowMs } = evidence;
  const { version } = zone;
  const question = { version, ignoreOffline: false };
  const rows = [...scan.rowsOf(zone)];
  if (isPropagated({ evidence, zone, rows, question })) {
    return zone.pools.length === 0 && !zone.deleted
      ? { version, state: 'unserved', why: 'it has no pools, so no node serves it' }
      : { version, state: 'propagated', why: describeLeftOut(zone, rows) };
  }

  const behind = rows.filter((row) => blocksVerdict(zone, row, question));
  if (behind.length === 0)
    return { version, state: 'stuck', why: 'no node is there to confirm it' };
  const isStuck = ({ silent, rejection, pendingSinceMs }: StatusRow): boolean =>
    silent ||
    (rejection !== undefined && !rejection.pending) ||
    isLagging(pendingSinceMs, timing, nowMs);
  return { version, state: behind.some(isStuck) ? 'stuck' : 'pending', why: groupByReason(behind) };
}

/** A page of the live zones in these states, by name. */
export function listZonesBehind(
  evidence: Evidence,
  request: ZonesBehindRequest,
): ZonesBehindAnswer {
  const { orgId, zones, states, limit } = request;
  const scan = new ZoneScan(evidence);
  const items: ZonesBehindAnswer['items'] = [];
  let last = request.after;
  const isCandidate = (zone: ZoneEntry): boolean =>
    scan.mayBeBehind(zone) &&
    (!orgId || zone.orgId === orgId) &&
    (!zones || zones.includes(zone.name));
  const candidates = evidence.index.zones.firstAfter(request.after, ZONES_PER_PAGE, isCandidate);
  for (const zone of candidates) {
    if (items.length === limit || scan.work > WORK_PER_PAGE) return { items, next: last };
    last = zone.name;
    const progress = progressOf(evidence, scan, zone);
    if (states.includes(progress.state)) {
      items.push({ ...ownerOf(evidence, zone), progress });
    }
  }
  return { items, next: candidates.length === ZONES_PER_PAGE ? last : null };
}
