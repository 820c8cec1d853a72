import { type Check, type CheckInput, isBundle, type RecordDiff } from '@tidemark/contracts';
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
import { findOwningZone } from '../zones/zone-store.ts';

/** The label that a check of a wildcard asks for. */
const UNDER_WILDCARD = 'tidemark-check';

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

interface HostChange {
  /** Whether the settings that change bear on the host. */
  isAffected: boolean;
  /** It has an origin before or after, and is not made DNS-only. */
  isProxied: boolean;
  origin: string | null;
}

function hostChangeFinder({ zone, next, diff }: Review): (host: string) => HostChange {
  const [findBefore, findAfter] = [hostRuleFinder(zone.settings), hostRuleFinder(next.settings)];
  const changesEveryHost = diff.settings.some(({ name }) => name !== 'origin' && name !== 'hosts');
  return (host) => {
    const name = ownerNameOf(host, zone.name);
    const [before, { origin, isDnsOnly }] = [findBefore(name), findAfter(name)];
    return {
      isAffected: before.origin !== origin || changesEveryHost,
      isProxied: Boolean(origin ?? before.origin) && !isDnsOnly,
      origin,
    };
  };
}

/** One host for each origin that the settings bear on and no given check reaches. */
async function defaultChecks(database: Queries, review: Review, given: Check[]): Promise<Check[]> {
  const { zone, next, diff } = review;
  if (diff.settings.length === 0) return [];
  const findChange = hostChangeFinder(review);
  const checked = given.filter(({ type }) => !type).map(({ host }) => findChange(host));
  const reached = new Set(checked.filter((each) => each.isAffected).map(({ origin }) => origin));
  const checks: Check[] = [];
  // A host that loses its origin is one only before the change.
  for (const host of [...(await readHosts(database, next)), ...(await readHosts(database, zone))]) {
    const { isAffected, isProxied, origin } = findChange(host);
    if (!isAffected || !isProxied || reached.has(origin)) continue;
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
    hostChangeFinder(review)(host).isAffected ||
    matchingNames(ownerNameOf(host, zone.name)).some((name) => hosts.has(name));
  const { path = '/', status = null } = given;
  return { host, path, status, compare: false, unrelated: !isRelated || undefined };
}

/** Nodes run all of a bundle's checks through their `verify` command. The last, with no path, is that alone. */
function bundleChecks(given: CheckInput[]): Check[] {
  const checks = given.map(({ host, path, status = null }, place) => {
    if (path && !host) return { host: '', path, status, compare: false };
    throw invalid([
      { field: `checks[${place}]`, message: "a bundle's can have only a path and a status" },
    ]);
  });
  return [...checks, { host: '', path: '', status: null, compare: true }];
}

/** The given checks in their full form, and then the default ones. */
export async function resolveChecks(
  database: Queries,
  review: Review,
  given: CheckInput[],
): Promise<Check[]> {
  const { zone } = review;
  if (isBundle(zone.name)) return bundleChecks(given);
  const checks = given.map((each, place) => readCheck(review, each, `checks[${place}]`));
  for (const [place, { host, type }] of checks.entries()) {
    if ((await findOwningZone(database, host))?.id === zone.id) continue;
    const field = `checks[${place}].${type ? 'name' : 'host'}`;
    throw invalid([{ field, message: `${host} is not a host of the zone ${zone.name}` }]);
  }
  return [...checks, ...(await defaultChecks(database, review, checks))];
}
