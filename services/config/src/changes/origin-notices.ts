import { isDeepStrictEqual } from 'node:util';
import { describeHost, listSome, withDefaults } from '@tidemark/contracts';
import {
  fullOwnerName,
  HOST_TYPES,
  hasOrigin,
  hostRuleFinder,
  matchingNames,
  ownerNameOf,
} from '@tidemark/dns';
import { canSeeZone } from '@tidemark/runtime';
import type { LogTransaction } from '../log/log-writer.ts';
import { readHosts } from '../zones/hosts.ts';
import { readDelegationsAndWildcards, readSetsBelow } from '../zones/record-store.ts';
import { decidingNames } from '../zones/zone-cuts.ts';
import { findZoneAbove, type ZoneRow } from '../zones/zone-store.ts';

function originFinder({ name, settings }: ZoneRow): (host: string) => string | null {
  const findRule = hostRuleFinder(settings);
  return (host) => findRule(ownerNameOf(host, name)).origin;
}

async function noteLostOrigin(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<string[]> {
  const isSame = isDeepStrictEqual(zone.settings, next.settings);
  if (isSame || next.settings.origin || !hasOrigin(zone.settings)) return [];
  const findRule = hostRuleFinder(next.settings);
  const lost = (await readHosts(transaction, zone)).filter((host) => {
    const { origin, isDnsOnly } = findRule(ownerNameOf(host, zone.name));
    return origin === null && !isDnsOnly;
  });
  if (lost.length === 0) return [];
  return [
    `Edges will stop proxying ${listSome(lost)}, for lack of an origin, and answer visitors with 421.`,
  ];
}

/** In the pools that a zone leaves, the zone above it takes its hosts. */
async function noteMovedHosts(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<string[]> {
  const left = zone.pools.filter((pool) => !next.pools.includes(pool));
  const parent = await findZoneAbove(transaction, zone.name, left);
  if (!parent || !hasOrigin(parent.settings)) return [];

  const name = ownerNameOf(zone.name, parent.name);
  const sets = [
    ...(await readSetsBelow(transaction, parent.id, [{ name }])),
    ...(await readDelegationsAndWildcards(transaction, parent.id, decidingNames([name]))),
  ];
  const listed = parent.settings.hosts?.filter(({ origin }) => origin) ?? [];
  const proxied = new Set(
    [...sets.filter(({ type }) => HOST_TYPES.includes(type)), ...listed].map((each) => each.name),
  );
  const [before, after] = [originFinder(zone), originFinder(parent)];
  const moved = (await readHosts(transaction, zone)).filter((host) => {
    const isTaken = matchingNames(ownerNameOf(host, parent.name)).some((each) => proxied.has(each));
    return isTaken && after(host) !== null && after(host) !== before(host);
  });
  if (moved.length === 0) return [];
  const isVisible = parent.org_id === zone.org_id && canSeeZone(transaction.actor, parent.name);
  const taker = isVisible ? `the zone ${parent.name}` : 'the zone above';
  return [
    `Edges will send the visitors of ${listSome(moved)} to another origin, that of ${taker}.`,
  ];
}

async function noteHiddenHosts(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<string[]> {
  const before = new Set(zone.settings.hosts?.map(describeHost));
  const added = (next.settings.hosts ?? []).filter(
    (host) => host.origin && !before.has(describeHost(host)),
  );
  if (added.length === 0) return [];
  const own = new Set(await readHosts(transaction, next));
  const hidden = added
    .map(({ name }) => fullOwnerName(name, zone.name))
    .filter((host) => !own.has(host));
  if (hidden.length === 0) return [];
  return [
    `A delegation or another zone has ${listSome(hidden)}, so this zone does not decide where its visitors go.`,
  ];
}

function suggestDetecting(zone: ZoneRow, next: ZoneRow): string[] {
  const { waf_level, waf_mode } = withDefaults(next.settings);
  const isFirstOrigin = hasOrigin(next.settings) && !hasOrigin(zone.settings);
  if (!isFirstOrigin || waf_level === 'off' || waf_mode === 'detect') return [];
  return ['The WAF blocks from the start. To see first what it would refuse, set waf_mode=detect.'];
}

/** Says where a change sends visitors, if that may not be meant. */
export async function findOriginNotices(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<string[]> {
  return [
    ...suggestDetecting(zone, next),
    ...(await noteLostOrigin(transaction, zone, next)),
    ...(await noteHiddenHosts(transaction, zone, next)),
    ...(await noteMovedHosts(transaction, zone, next)),
  ];
}
