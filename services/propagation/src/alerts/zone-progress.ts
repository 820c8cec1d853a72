import { shortName, type ZoneOwner, type ZoneProgress } from '@tidemark/contracts';
import { type Evidence, groupByMessage, judge, type ZoneEntry, ZoneScan } from '@tidemark/core';
import type { ZonesBehindAnswer, ZonesBehindRequest } from '@tidemark/rpc';

// These keep one page from holding up other requests. Work is counted in status rows.
const ZONES_PER_PAGE = 2000;
const WORK_PER_PAGE = 50_000;

export function ownerOf({ index }: Evidence, { id, name, orgId }: ZoneEntry): ZoneOwner {
  return {
    zone_id: id,
    zone: shortName(name),
    org_id: orgId,
    org: index.orgs.byId(orgId)?.name ?? orgId,
  };
}

/** Those that tell of nodes without the version. A list has no room for the others. */
const LISTED_CAVEATS = ['drained', 'drained_pools', 'empty_pools'];

export function progressOf(scan: ZoneScan, zone: ZoneEntry): ZoneProgress {
  const { version } = zone;
  const verdict = judge(scan.snapshotOf(zone, { version, ignoreOffline: false }));
  if (!verdict.propagated) {
    const blocking = verdict.rows.filter(({ blocks }) => blocks);
    const why = groupByMessage(blocking) || verdict.why;
    const words = new Set(why?.split(/[ ,]+/));
    const nodes = blocking.map(({ name }) => name).filter((name) => words.has(name));
    return { version, state: verdict.stuck ? 'stuck' : 'pending', why, nodes };
  }
  if (zone.pools.length === 0 && !zone.deleted) {
    return { version, state: 'unserved', why: 'it has no pools, so no node serves it' };
  }
  const caveats = verdict.caveats.filter(({ reason }) => LISTED_CAVEATS.includes(reason));
  return {
    version,
    state: 'propagated',
    why: caveats.map(({ message }) => message).join(' ') || null,
  };
}

/** A page of the live zones in these states, by name. */
export function listZonesBehind(
  evidence: Evidence,
  request: ZonesBehindRequest,
): ZonesBehindAnswer {
  const { orgId, states, limit } = request;
  const names = request.zones && new Set(request.zones);
  const scan = new ZoneScan(evidence);
  const items: ZonesBehindAnswer['items'] = [];
  let last = request.after;
  const isCandidate = (zone: ZoneEntry): boolean =>
    scan.mayBeBehind(zone) && (!orgId || zone.orgId === orgId) && (names?.has(zone.name) ?? true);
  const candidates = evidence.index.zones.firstAfter(request.after, ZONES_PER_PAGE, isCandidate);
  for (const zone of candidates) {
    if (items.length === limit || scan.work > WORK_PER_PAGE) return { items, next: last };
    last = zone.name;
    const progress = progressOf(scan, zone);
    if (states.includes(progress.state)) {
      items.push({ ...ownerOf(evidence, zone), progress });
    }
  }
  return { items, next: candidates.length === ZONES_PER_PAGE ? last : null };
}
