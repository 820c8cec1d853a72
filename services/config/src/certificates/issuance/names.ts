import type { LeftOutName } from '@tidemark/contracts';
import { covers, selfAndParents } from '@tidemark/dns';
import type { Queries } from '../../database/database.ts';
import { listedHostsOf, readHosts } from '../../zones/hosts.ts';
import type { ZoneRow } from '../../zones/zone-store.ts';
import { findChallengePlaces } from './challenge-places.ts';
import type { IssuanceRow, Refusal } from './store.ts';

/** After this the CA is asked for a name again, since CAA records change and lookups fail. */
export const REFUSAL_KEPT_MS = 86_400_000;

export interface Names {
  /** For the next order. */
  names: string[];
  /** A certificate that covers these needs no new order before its renewal. */
  needed: string[];
  leftOut: LeftOutName[];
}

export function isWildcard(name: string): boolean {
  return name.startsWith('*.');
}

/** CAs refuse a name beside a wildcard that covers it. */
export function withoutCovered(names: string[]): string[] {
  const wildcards = names.filter(isWildcard);
  return [...new Set(names)].filter((name) => isWildcard(name) || !covers(wildcards, name));
}

/** By the closest CAA records that are here. Only the CA knows whether an `issuewild` names it. */
async function forbidsWildcards(database: Queries, zone: ZoneRow): Promise<boolean> {
  const [closest] = await database.rows<{ content: string[] }>(
    `SELECT content FROM zones JOIN record_sets sets ON zone_id = zones.id
     WHERE NOT deleted AND zones.name = ANY($1) AND sets.name = '@' AND type = 'CAA' AND until_version IS NULL
     ORDER BY length(zones.name) DESC LIMIT 1`,
    [selfAndParents(zone.name)],
  );
  const issuers = (closest?.content ?? []).flatMap(
    (value) => /^\d+ issuewild "([^;"]*)/.exec(value)?.slice(1) ?? [],
  );
  return issuers.length > 0 && issuers.every((issuer) => issuer.trim() === '');
}

export function recentRefusals(row: IssuanceRow | undefined): Refusal[] {
  return (row?.refusals ?? []).filter(({ atMs }) => Date.now() - atMs < REFUSAL_KEPT_MS);
}

async function findLeftOut(
  database: Queries,
  zone: ZoneRow,
  names: string[],
  refusals: Refusal[],
): Promise<LeftOutName[]> {
  const places = await findChallengePlaces(database, zone, names);
  return [...places].flatMap(([name, place]) => {
    const reason =
      'obstacle' in place ? place.obstacle : refusals.find((each) => each.name === name)?.reason;
    return reason ? { name, reason } : [];
  });
}

/** Every name that is ordered goes into public logs for good, so no host's name is ordered unasked. */
export async function readNames(
  database: Queries,
  zone: ZoneRow,
  row: IssuanceRow | undefined,
): Promise<Names> {
  const isRefused = Date.now() - (row?.wildcard_refused_at?.getTime() ?? 0) < REFUSAL_KEPT_MS;
  const allowsWildcards = !isRefused && !(await forbidsWildcards(database, zone));
  const refusals = recentRefusals(row);
  const hasWildcard =
    allowsWildcards &&
    (await findLeftOut(database, zone, [`*.${zone.name}`], refusals)).length === 0;
  const listed = [...listedHostsOf(zone), ...(hasWildcard ? [] : [`www.${zone.name}`])];
  const hosts = await readHosts(database, zone, listed);
  const asked = new Set([...listed, ...(row?.kept_names ?? [])]);
  const wanted = [zone.name, `*.${zone.name}`, ...hosts.filter((host) => asked.has(host))];
  const allowed = wanted.filter((name) => allowsWildcards || !isWildcard(name));
  const leftOut = await findLeftOut(database, zone, allowed, refusals);
  const names = withoutCovered(
    allowed.filter((name) => !leftOut.some((each) => each.name === name)),
  );
  // With no name left there is no certificate to go on with, and the hosts go on waiting.
  const promised = names.length > 0 ? names : allowed;
  return {
    names,
    needed: hosts.filter((host) => covers(promised, host)),
    leftOut: leftOut.filter(({ name }) => !covers(names, name)),
  };
}
