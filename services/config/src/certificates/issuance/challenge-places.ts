import { fullOwnerName, ownerNameOf } from '@tidemark/dns';
import type { Queries } from '../../database/database.ts';
import { findOwningZone, type ZoneRow } from '../../zones/zone-store.ts';
import { challengeNameOf, findHidden } from '../challenges.ts';

const MOST_ALIASES = 5;

type Zone = Pick<ZoneRow, 'id' | 'name' | 'org_id'>;

/** Where a CA will look for a challenge, or why it cannot be put there. */
export type ChallengePlace = { zoneId: string; name: string } | { obstacle: string };

/** Follows CNAMEs as a CA does, but only into the organisation's own zones. */
async function follow(
  database: Queries,
  zone: Zone,
  name: string,
  aliases = 0,
): Promise<ChallengePlace> {
  const set = (await findHidden(database, zone.id, [name])).get(name);
  if (!set) return { zoneId: zone.id, name };
  const label = `${fullOwnerName(set.name, zone.name)}/${set.type}`;
  const target = set.type === 'CNAME' && set.content?.[0]?.slice(0, -1);
  if (!target || aliases === MOST_ALIASES)
    return { obstacle: `The record ${label} would hide the challenge.` };
  const owner = await findOwningZone(database, target);
  if (owner?.org_id !== zone.org_id)
    return { obstacle: `The record ${label} leads the challenge out of the organisation's zones.` };
  return follow(database, owner, ownerNameOf(target, owner.name), aliases + 1);
}

/** By host or wildcard, as a certificate names it. */
export async function findChallengePlaces(
  database: Queries,
  zone: Zone,
  hosts: string[],
): Promise<Map<string, ChallengePlace>> {
  const nameOf = (host: string): string => challengeNameOf(host, zone.name);
  const hidden = await findHidden(database, zone.id, hosts.map(nameOf));
  const places = new Map<string, ChallengePlace>();
  for (const host of hosts) {
    const name = nameOf(host);
    places.set(
      host,
      hidden.has(name) ? await follow(database, zone, name) : { zoneId: zone.id, name },
    );
  }
  return places;
}
