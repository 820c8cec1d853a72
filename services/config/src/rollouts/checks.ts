import { type Check, type CheckInput, LIMITS, type RecordDiff } from '@tidemark/contracts';
import {
  fullOwnerName,
  HOST_TYPES,
  hasOrigin,
  hostRuleFinder,
  matchingNames,
  normaliseZoneName,
  ownerNameOf,
  selfAndParents,
} from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import type { Review } from '../zones/change.ts';
import { readHosts } from '../zones/hosts.ts';
import { inField, normaliseKey } from '../zones/input.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

/** The label that a check of a wildcard asks for. */
const UNDER_WILDCARD = 'tidemark-check';

/** As in DNS, a host belongs to the most specific zone that contains it. */
async function isOwnHost(database: Queries, zone: ZoneRow, host: string): Promise<boolean> {
  if (host !== zone.name && !host.endsWith(`.${zone.name}`)) return false;
  const below = selfAndParents(host).filter((name) => name.length > zone.name.length);
  const sql = 'SELECT FROM zones WHERE NOT deleted AND name = ANY($1)';
  return (await database.rows(sql, [below])).length === 0;
}

/** The names that the edits make hosts of, or take away. Another address changes nothing for a proxy. */
function hostsAddedOrRemoved(records: RecordDiff[]): Set<string> {
  const edits = records.filter(
    ({ type, before, after }) => HOST_TYPES.includes(type) && !(before && after),
  );
  return new Set(edits.map(({ name }) => name));
}

export function isDnsOnly({ next, diff, draft }: Review): boolean {
  const changesHosts =
    hasOrigin(next.settings) && hostsAddedOrRemoved(draft.records ?? []).size > 0;
  return diff.settings.length === 0 && !changesHosts;
}

/** One host for each origin that the settings bear on, even if they take it away. None for a host that is made DNS-only. */
async function defaultChecks(database: Queries, { zone, next, diff }: Review): Promise<Check[]> {
  if (diff.settings.length === 0) return [];
  const [findBefore, findAfter] = [hostRuleFinder(zone.settings), hostRuleFinder(next.settings)];
  const changesOnlyOrigins = diff.settings.every(
    ({ name }) => name === 'origin' || name === 'hosts',
  );
  const hostsByOrigin = new Map<string | null, string>();
  for (const host of [...(await readHosts(database, next)), ...(await readHosts(database, zone))]) {
    const name = ownerNameOf(host, zone.name);
    const [before, { origin, isDnsOnly }] = [findBefore(name).origin, findAfter(name)];
    const isAffected = before !== origin || (origin !== null && !changesOnlyOrigins);
    if (!isAffected || isDnsOnly || hostsByOrigin.has(origin)) continue;
    hostsByOrigin.set(origin, host.replace('*', UNDER_WILDCARD));
  }
  const hosts = [...hostsByOrigin.values()].slice(0, LIMITS.checksPerRollout);
  return hosts.map((host) => ({ host, path: '/', status: null, compare: true }));
}

function readCheck({ zone, diff, draft }: Review, given: CheckInput, field: string): Check {
  const { records = [] } = draft;
  if (given.name && given.type) {
    const { name, type } = normaliseKey(
      { name: given.name, type: given.type },
      zone.name,
      `${field}.`,
    );
    if (/[*\\]/.test(name))
      throw invalid([{ field: `${field}.name`, message: 'can have no "*" or escape' }]);
    const names = [...matchingNames(name), ...selfAndParents(name)];
    const isRelated = records.some((edit) => {
      const isInPlace = [type, 'CNAME', 'DNAME', 'NS'].includes(edit.type);
      return isInPlace && names.includes(edit.name);
    });
    const host = fullOwnerName(name, zone.name);
    return {
      host,
      path: '',
      type,
      status: null,
      compare: false,
      unrelated: !isRelated || undefined,
    };
  }
  const host = inField(`${field}.host`, () => normaliseZoneName(given.host ?? zone.name));
  const hosts = hostsAddedOrRemoved(records);
  const isRelated =
    diff.settings.length > 0 ||
    matchingNames(ownerNameOf(host, zone.name)).some((name) => hosts.has(name));
  const { path = '/', status = null } = given;
  return { host, path, status, compare: false, unrelated: !isRelated || undefined };
}

/** The given checks in their full form or, without any, the default ones. */
export async function resolveChecks(
  database: Queries,
  review: Review,
  given: CheckInput[],
): Promise<Check[]> {
  if (given.length === 0) return defaultChecks(database, review);
  const { zone } = review;
  const checks = given.map((each, place) => readCheck(review, each, `checks[${place}]`));
  for (const [place, { host, type }] of checks.entries()) {
    if (await isOwnHost(database, zone, host)) continue;
    const field = `checks[${place}].${type ? 'name' : 'host'}`;
    throw invalid([{ field, message: `${host} is not a host of the zone ${zone.name}` }]);
  }
  return checks;
}
