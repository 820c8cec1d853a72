import { fullBundleName, isId } from '@tidemark/contracts';
import type { LogIndex, ZoneEntry } from '@tidemark/core';
import { DnsError, normaliseZoneName } from '@tidemark/dns';
import type { ConfigClient } from '@tidemark/rpc';
import {
  type Caller,
  canSeeOrg,
  canSeeZone,
  invalid,
  noSuchZone,
  notFound,
} from '@tidemark/runtime';

export interface ZoneReference {
  caller: Caller;
  params: { org: string; zone: string };
}

function zoneNamed(index: LogIndex, org: string, name: string): ZoneEntry | undefined {
  try {
    return index.zones.byKey(fullBundleName(org, name) ?? normaliseZoneName(name));
  } catch (error) {
    throw error instanceof DnsError ? invalid([{ field: 'zone', message: error.message }]) : error;
  }
}

/** A deleted zone is found by its id. */
export async function findZone(
  index: LogIndex,
  config: ConfigClient,
  { caller, params }: ZoneReference,
): Promise<ZoneEntry> {
  const orgReference = params.org.toLowerCase();
  const org = index.orgs.byId(orgReference) ?? index.orgs.byKey(orgReference);
  if (!org || !canSeeOrg(caller, org.id)) throw notFound('organisation', params.org);

  const id = params.zone.toLowerCase();
  const zone = isId(id)
    ? (index.latestZone(id) ?? (await config.ask('deleted-zone', id)))
    : zoneNamed(index, org.name, params.zone);
  if (zone?.orgId !== org.id || !canSeeZone(caller, zone.name))
    throw noSuchZone(caller, params.zone);
  return zone;
}
