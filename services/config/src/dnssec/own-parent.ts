import type { RecordSet } from '@tidemark/contracts';
import { encodeValue, ownerNameOf, selfAndParents } from '@tidemark/dns';
import { isDsOf } from '@tidemark/dnssec';
import type { Settings } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { readAuthority } from '../zones/authority.ts';
import { readSetsAt } from '../zones/record-store.ts';
import { findOwningZone, type ZoneRow } from '../zones/zone-store.ts';

export interface Source {
  database: Queries;
  settings: Settings;
}

/** The closest zone above, if it is the organisation's and is served. */
export async function findZoneAboveInOrg(
  database: Queries,
  child: ZoneRow,
): Promise<ZoneRow | null> {
  const above = await findOwningZone(database, selfAndParents(child.name)[1] ?? '');
  return above?.org_id === child.org_id && above.pools.length > 0 ? above : null;
}

/** As NS values. A zone's own NS records may name anybody's servers, so they do not count. */
export async function readFleetServers({ database, settings }: Source): Promise<string[]> {
  const { nameservers } = await readAuthority(database, settings);
  return nameservers.map((server) => `${server}.`).sort();
}

/** False while the parent sends resolvers to other servers, or they may still remember that it did. */
export async function delegatesToUs(
  source: Source,
  parent: ZoneRow,
  child: ZoneRow,
): Promise<boolean> {
  const name = ownerNameOf(child.name, parent.name);
  const names = selfAndParents(name).map((each) => ({ name: each }));
  const sets = await readSetsAt(source.database, parent.id, names);
  if (sets.some((set) => set.type === 'NS' && set.name !== name)) return false;
  const valuesOf = (type: string): string[] =>
    sets.find((set) => set.name === name && set.type === type)?.content ?? [];
  const namesOurKey = (ds: string): boolean =>
    child.dnssec?.keys.some((key) => isDsOf(child.name, key, encodeValue('DS', ds))) ?? false;
  const ours = await readFleetServers(source);
  const isOurs = (server: string): boolean => ours.includes(server);
  if (!valuesOf('NS').every(isOurs)) return false;
  if (valuesOf('DS').some(namesOurKey)) return true;

  const cached = await source.database.rows<Pick<RecordSet, 'content'>>(
    `SELECT content FROM record_sets sets JOIN zone_versions ending ON ending.zone_id = sets.zone_id AND version = until_version
     WHERE sets.zone_id = $1 AND until_version IS NOT NULL AND name = $2 AND type = 'NS' AND created_at + ttl * interval '1 s' > now()`,
    [parent.id, name],
  );
  return cached.every(({ content }) => content.every(isOurs));
}

/** The zone in which the child's NS and DS records are kept for it. */
export async function findOwnParent(source: Source, child: ZoneRow): Promise<ZoneRow | null> {
  const above = await findZoneAboveInOrg(source.database, child);
  return above && (await delegatesToUs(source, above, child)) ? above : null;
}
