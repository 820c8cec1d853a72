import { type Caller, isProblem } from '@tidemark/runtime';
import type { Queries, Transaction } from '../database/database.ts';
import { IS_BUNDLE } from '../orgs/scope.ts';
import type { ZoneChange } from '../zones/change.ts';
import { findDnsZone, type ZoneRow } from '../zones/zone-store.ts';
import { hostedZoneIdOf, noSuchHostedZone, zoneIdOf } from './ids.ts';
import { writeName } from './notation.ts';
import type { Tag } from './requests.ts';
import type { Xml } from './xml.ts';

interface Annotations {
  caller_reference: string | null;
  delegation_set_id: string | null;
  comment: string | null;
  tags: Tag[] | null;
}

export interface HostedZone extends Annotations, Pick<ZoneRow, 'id' | 'name' | 'set_count'> {
  has_own_nameservers: boolean;
}

const HOSTED_ZONES = `
  SELECT id, name, set_count, caller_reference, delegation_set_id, comment, tags, coalesce((
      SELECT true FROM record_sets sets
      WHERE sets.zone_id = id AND sets.name = '@' AND type = 'NS' AND until_version IS NULL
    ), false) AS has_own_nameservers
  FROM zones LEFT JOIN hosted_zones ON zone_id = id`;

/** A signing token is always an organisation's. */
export function referenceTo(caller: Caller, hostedZoneId: string): Required<ZoneChange['zone']> {
  return { org: caller.orgId ?? '', zone: zoneIdOf(hostedZoneId) };
}

/** Our own error would name the zone by an id that the client has never seen. */
export function namingHostedZone(id: string): (error: unknown) => never {
  return (error) => {
    throw isProblem(error, 'not_found') ? noSuchHostedZone(id) : error;
  };
}

export function findZoneByHostedId(
  database: Queries,
  caller: Caller,
  id: string,
  purpose: 'read' | 'change' = 'read',
): Promise<ZoneRow> {
  return findDnsZone(database, { caller, params: referenceTo(caller, id) }, purpose).catch(
    namingHostedZone(id),
  );
}

/** For a zone that the caller has been allowed to see. */
export async function readHostedZone(database: Queries, zoneId: string): Promise<HostedZone> {
  const [zone] = await database.rows<HostedZone>(`${HOSTED_ZONES} WHERE id = $1`, [zoneId]);
  if (!zone) throw noSuchHostedZone(hostedZoneIdOf(zoneId));
  return zone;
}

/** In Route 53's order, from a name on. One more than the limit tells that there are more. */
export function listHostedZones(
  database: Queries,
  { orgId, zones }: Caller,
  query: { fromName: string; limit: number; delegationSetId?: string },
): Promise<HostedZone[]> {
  return database.rows(
    `${HOSTED_ZONES} WHERE NOT deleted AND NOT ${IS_BUNDLE} AND org_id::text COLLATE "C" = $1 AND ($2::text[] IS NULL OR name = ANY($2))
       AND reversed_labels(name) >= reversed_labels($3) AND ($4::text IS NULL OR delegation_set_id = $4)
     ORDER BY reversed_labels(name) LIMIT $5`,
    [orgId, zones, query.fromName, query.delegationSetId, query.limit + 1],
  );
}

/** What it leaves out stays as it is. */
export function annotate(
  transaction: Transaction,
  zoneId: string,
  given: Partial<Annotations>,
): void {
  transaction.send(
    `INSERT INTO hosted_zones AS old VALUES ($1, $2, $3, $4, coalesce($5::json, '[]'))
     ON CONFLICT (zone_id) DO UPDATE SET comment = coalesce($4, old.comment), tags = coalesce($5, old.tags)`,
    [
      zoneId,
      given.caller_reference,
      given.delegation_set_id,
      given.comment,
      JSON.stringify(given.tags),
    ],
  );
}

export function describeHostedZone(zone: HostedZone): Xml {
  return {
    Id: `/hostedzone/${hostedZoneIdOf(zone.id)}`,
    Name: writeName(zone.name),
    CallerReference: zone.caller_reference ?? zone.id,
    Config: { Comment: zone.comment || null, PrivateZone: false },
    // With the SOA and the NS that the fleet adds.
    ResourceRecordSetCount: zone.set_count + (zone.has_own_nameservers ? 1 : 2),
  };
}
