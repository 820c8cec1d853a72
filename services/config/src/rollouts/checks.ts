import type { Check, CheckInput, RecordDiff } from '@tidemark/contracts';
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

/** For a host, its new origin if the settings bear on it: null if they take that away, and undefined if they do not. */
function affectedOriginFinder({
  zone,
  next,
  diff,
}: Review): (host: string) => string | null | undefined {
  const [findBefore, findAfter] = [hostRuleFinder(zone.settings), hostRuleFinder(next.settings)];
  const changesEveryHost = diff.settings.some(({ name }) => name !== 'origin' && name !== 'hosts');
  return (host) => {
    const name = ownerNameOf(host, zone.name);
    const [before, after] = [findBefore(name).origin, findAfter(name).origin];
    return before !== after || changesEveryHost ? after : undefined;
  };
}

/** One host for each origin that the settings bear on and no given check reaches. None for a host that is made DNS-only. */
async function defaultChecks(database: Queries, review: Review, given: Check[]): Promise<Check[]> {
  const { zone, next, diff } = review;
  if (diff.settings.length === 0) return [];
  const [findBefore, findAfter] = [hostRuleFinder(zone.settings), hostRuleFinder(next.settings)];
  const findAffected = affectedOriginFinder(review);
  const reached = new Set(given.filter(({ type }) => !type).map(({ host }) => findAffected(host)));
  const checks: Check[] = [];
  for (const host of [...(await readHosts(database, next)), ...(await readHosts(database, zone))]) {
    const [name, origin] = [ownerNameOf(host, zone.name), findAffected(host)];
    const isProxied = Boolean(origin ?? findBefore(name).origin) && !findAfter(name).isDnsOnly;
    if (origin === undefined || !isProxied || reached.has(origin)) continue;
    reached.add(origin);
    checks.push({
      host: host.replace('*', UNDER_WILDCARD),
      path: '/',
      status: null,
      compare: true,
    });
  }
  return checks;
}

function readCheck(review: Review, given: CheckInput, field: string): Check {
  const { zone, draft } = review;
  const { records = [] } = draft;
  if (given.name && given.type) {
    const { name, type } = normaliseKey(
      { name: given.name, type: given.type },
      zone.name,
      `${field}.`,
    );
    if (/[*\\]/.test(name))
      throw invalid([{ field: `${field}.name`, message: 'can have no "*" or escape' }]);
    const isRelated = records.some((edit) => {
      if (edit.type === 'NS' || edit.type === 'DNAME')
        return selfAndParents(name).includes(edit.name);
      return [type, 'CNAME'].includes(edit.type) && matchingNames(name).includes(edit.name);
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
    affectedOriginFinder(review)(host) !== undefined ||
    matchingNames(ownerNameOf(host, zone.name)).some((name) => hosts.has(name));
  const { path = '/', status = null } = given;
  return { host, path, status, compare: false, unrelated: !isRelated || undefined };
}

/** The given checks in their full form, and then the default ones. */
export async function resolveChecks(
  database: Queries,
  review: Review,
  given: CheckInput[],
): Promise<Check[]> {
  const { zone } = review;
  const checks = given.map((each, place) => readCheck(review, each, `checks[${place}]`));
  for (const [place, { host, type }] of checks.entries()) {
    if (await isOwnHost(database, zone, host)) continue;
    const field = `checks[${place}].${type ? 'name' : 'host'}`;
    throw invalid([{ field, message: `${host} is not a host of the zone ${zone.name}` }]);
  }
  return [...checks, ...(await defaultChecks(database, review, checks))];
}
