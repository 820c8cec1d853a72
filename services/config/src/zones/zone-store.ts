import {
  type Authority,
  BUNDLE_NAME,
  fullBundleName,
  isId,
  kindOf,
  type Org,
  shortName,
  withDefaults,
  type Zone,
  type ZoneIdentity,
  type ZoneKind,
  type ZoneOwner,
  type ZoneSettings,
} from '@tidemark/contracts';
import type {
  CertificateWait,
  FormerOrg,
  Membership,
  ReplacedTtl,
  Rollback,
  ZoneRejections,
} from '@tidemark/core';
import { normaliseZoneName, selfAndParents } from '@tidemark/dns';
import type { DnssecState } from '@tidemark/dnssec';
import { type Caller, noSuchZone, ProblemError } from '@tidemark/runtime';
import type { Queries, Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import type { Actor } from '../log/actor.ts';
import { LOGGED_AT } from '../log/log-writer.ts';
import { IS_BUNDLE, SHORT_NAME, ZONE_IN_SCOPE, zonesBelow } from '../orgs/scope.ts';
import { findOrg } from '../orgs/store.ts';
import { inField } from './input.ts';

const ZONE_NAMES_LOCK = 7_100_002;

/** A TXT value that is served for an ACME validation. */
export interface Challenge {
  /** Relative to the zone. */
  name: string;
  value: string;
  expiresAtMs: number;
  /** It is for an order of our own, and not for somebody's ACME client. */
  isOwn?: true;
  /** The id of the zone that the order is for, if that is another, whose CNAME leads here. */
  forZone?: string;
}

export interface ZoneRow {
  id: string;
  org_id: string;
  former_orgs: FormerOrg[] | null;
  /** Of a bundle: `organisation/bundle`. */
  name: string;
  /** 0 for a zone that is about to be created. */
  version: number;
  pools: string[];
  settings: ZoneSettings;
  memberships: Membership[];
  rollbacks: Rollback[] | null;
  /** It stays while `tls` is off, and through a rollback. */
  certificate_id: string | null;
  challenges: Challenge[] | null;
  certificate_waits: CertificateWait[] | null;
  rejections: ZoneRejections | null;
  /** Null until a release after 0.1.0 has issued one. */
  serial: number | null;
  /** The operator's, as of `serial`. With none, each agent uses its own. */
  authority: Authority | null;
  /** Null if it was never signed. */
  dnssec: DnssecState | null;
  zone_wide_ttl: ReplacedTtl | null;
  record_count: number;
  set_count: number;
  /** Of TXT values whose strings a node must keep. */
  split_txt_count: number;
  size_bytes: number;
  created_at: Date;
  updated_at: Date;
  deleted: boolean;
  /** Its own policy. Only a new zone's is saved with the rest. */
  require_rollouts?: boolean | null;
}

export type ListedRow = Pick<ZoneRow, 'id' | (keyof ZoneRow & keyof Zone)>;

export function toZone(row: ListedRow): Zone {
  const { id, org_id, name, version, pools, record_count } = row;
  const settings = withDefaults(row.settings);
  const times = {
    created_at: row.created_at.toISOString(),
    updated_at: row.updated_at.toISOString(),
  };
  const naming = { name: shortName(name), kind: kindOf(name) };
  return { zone_id: id, org_id, ...naming, version, pools, settings, record_count, ...times };
}

// By name, since a migration that added a column would break a prepared `SELECT *`.
const COLUMNS = `id, org_id, former_orgs, name, version, pools, settings, memberships, rollbacks, certificate_id, challenges,
  certificate_waits, rejections, serial, authority, dnssec, zone_wide_ttl, record_count, set_count, split_txt_count, size_bytes, created_at, updated_at, deleted`;

export interface ZoneReference {
  caller: Caller;
  params: { org: string; zone: string };
}

/** `history` also finds a deleted zone by its id; `change` locks the zone until commit. */
type Purpose = 'read' | 'history' | 'change';

/** The name as it is stored, of a zone of either kind. */
export function readZoneName(org: string, reference: string, field = 'zone'): string {
  return fullBundleName(org, reference) ?? inField(field, () => normaliseZoneName(reference));
}

/** For a route that only one kind of zone has. */
export function requireKind(kind: ZoneKind, zone: ZoneRow): ZoneRow {
  if (kindOf(zone.name) === kind) return zone;
  throw new ProblemError('not_found', describeKind(zone));
}

export function describeKind({ name }: ZoneRow): string {
  return kindOf(name) === 'files'
    ? `${shortName(name)} is a bundle: it has files, and no records, settings or certificate.`
    : `${name} is a DNS zone, and only a bundle has files.`;
}

/** Every route that names a zone finds it here, which keeps a token to its own zones. */
export async function findZoneInOrg(
  database: Queries,
  org: Org,
  { caller, params: { zone: reference } }: { caller: Actor; params: { zone: string } },
  purpose: Purpose,
): Promise<ZoneRow> {
  const byId = isId(reference);
  const [row] = await database.rows<ZoneRow>(
    prepared(`SELECT ${COLUMNS} FROM zones WHERE ${byId ? 'id = $1' : 'name = $1 AND NOT deleted'} AND org_id = $2
       AND ($3::text[] IS NULL OR name = ANY($3))
     ${purpose === 'change' ? 'FOR NO KEY UPDATE' : ''}`),
    [byId ? reference : readZoneName(org.name, reference), org.id, caller.zones],
  );
  if (!row || (row.deleted && purpose !== 'history')) throw noSuchZone(caller, reference);
  return row;
}

export async function findZone(
  database: Queries,
  call: ZoneReference,
  purpose: Purpose = 'read',
): Promise<ZoneRow> {
  const org = await findOrg(database, call.caller, call.params.org);
  return findZoneInOrg(database, org, call, purpose);
}

export async function findDnsZone(
  database: Queries,
  call: ZoneReference,
  purpose?: Purpose,
): Promise<ZoneRow> {
  return requireKind('dns', await findZone(database, call, purpose));
}

/** A name that is not in use finds the zone that had it last. */
export async function identifyZone(
  database: Queries,
  { caller, params }: Pick<ZoneReference, 'params'> & { caller: Actor },
): Promise<ZoneIdentity> {
  const org = await findOrg(database, caller, params.org);
  const byId = isId(params.zone);
  // Each half has an index of its own.
  const condition = byId ? 'id = $3' : '(name = $3 AND NOT deleted OR name = $3 AND deleted)';
  const [row] = await database.rows<Pick<ZoneIdentity, 'zone_id' | 'zone' | 'deleted'>>(
    `SELECT id AS zone_id, name AS zone, deleted FROM zones WHERE ${ZONE_IN_SCOPE} AND ${condition}
     ORDER BY deleted, updated_at DESC LIMIT 1`,
    [org.id, caller.zones, byId ? params.zone : readZoneName(org.name, params.zone)],
  );
  if (!row) throw noSuchZone(caller, params.zone);
  return {
    ...row,
    zone: shortName(row.zone),
    kind: kindOf(row.zone),
    org_id: org.id,
    org: org.name,
  };
}

/** In any organisation. A deleted zone is found by its id, for as long as it is kept. */
export async function findOwner(
  database: Queries,
  reference: string,
): Promise<ZoneOwner | undefined> {
  const byId = isId(reference);
  const [owner] = await database.rows<ZoneOwner>(
    `SELECT zones.id AS zone_id, ${SHORT_NAME} AS zone, org_id, orgs.name AS org
     FROM zones JOIN orgs ON orgs.id = org_id
     WHERE ${byId ? 'zones.id = $1' : 'zones.name = $1 AND NOT deleted'}`,
    [byId || BUNDLE_NAME.test(shortName(reference)) ? reference : readZoneName('', reference)],
  );
  return owner;
}

async function findLongest(
  database: Queries,
  names: string[],
  pools: string[] | null,
): Promise<ZoneRow | undefined> {
  const sql = `SELECT * FROM zones WHERE NOT deleted AND name = ANY($1) AND NOT ${IS_BUNDLE}
    AND ($2::text[] IS NULL OR pools && $2)
    ORDER BY length(name) DESC LIMIT 1`;
  return (await database.rows<ZoneRow>(sql, [names, pools]))[0];
}

/** As in DNS, a name belongs to the most specific zone that contains it, of any organisation. */
export function findOwningZone(database: Queries, fullName: string): Promise<ZoneRow | undefined> {
  return findLongest(database, selfAndParents(fullName), null);
}

/** The closest zone above this one that is in one of the pools. */
export async function findZoneAbove(
  database: Queries,
  name: string,
  pools: string[],
): Promise<ZoneRow | undefined> {
  if (pools.length === 0) return undefined;
  return findLongest(database, selfAndParents(name).slice(1), pools);
}

export async function readZoneById(database: Queries, id: string): Promise<ZoneRow | undefined> {
  return (await database.rows<ZoneRow>('SELECT * FROM zones WHERE id = $1', [id]))[0];
}

/** Undefined for a deleted zone that is no longer kept. */
export async function lockZoneById(
  transaction: Transaction,
  id: string,
): Promise<ZoneRow | undefined> {
  const sql = 'SELECT * FROM zones WHERE id = $1 FOR NO KEY UPDATE';
  return (await transaction.rows<ZoneRow>(sql, [id]))[0];
}

/** No zone can be created until commit. */
export function lockZoneNames(transaction: Transaction): void {
  transaction.send('SELECT pg_advisory_xact_lock($1)', [ZONE_NAMES_LOCK]);
}

/** Refuses a name that is taken or that overlaps another organisation's, and holds it until commit. */
export async function claimName(
  transaction: Transaction,
  orgId: string,
  name: string,
): Promise<void> {
  lockZoneNames(transaction);
  const ancestors = kindOf(name) === 'dns' ? selfAndParents(name).slice(1) : [];
  const [clash] = await transaction.rows<{ name: string }>(
    `SELECT name FROM zones WHERE NOT deleted AND name = $1
     UNION ALL
     SELECT name FROM zones WHERE NOT deleted AND org_id <> $2 AND name = ANY($3)
     UNION ALL
     SELECT name FROM zones WHERE NOT deleted AND org_id <> $2
       AND ${zonesBelow('$1')}
     LIMIT 1`,
    [name, orgId, ancestors],
  );
  if (clash?.name === name) {
    throw new ProblemError('name_taken', `name: there is already a zone "${shortName(name)}"`);
  }
  if (clash) {
    const detail = `name: "${name}" lies above or below another organisation's zone`;
    throw new ProblemError('zone_overlap', detail);
  }
}

/** What a new zone takes over from the deleted ones that had its name. */
export async function readPredecessors(
  database: Queries,
  { name, org_id }: ZoneRow,
): Promise<Pick<ZoneRow, 'serial' | 'memberships'> & { lastVersion: number | null }> {
  const [row] = await database.rows<
    Pick<ZoneRow, 'serial' | 'memberships'> & { version: number | null }
  >(
    `SELECT memberships, max(serial) OVER () AS serial, max(version) FILTER (WHERE org_id = $2) OVER () AS version
     FROM zones WHERE deleted AND name = $1 ORDER BY updated_at DESC LIMIT 1`,
    [name, org_id],
  );
  // A node that had one of them may still serve the name. No version of the new zone retired it.
  const memberships = (row?.memberships ?? []).map(({ until, ...membership }) => ({
    ...membership,
    until: until && { ...until, version: null },
  }));
  return { memberships, serial: row?.serial ?? null, lastVersion: row?.version ?? null };
}

/** Follows the zone's log entry, and takes its time. */
export function saveZone(transaction: Transaction, row: ZoneRow): void {
  transaction.send(
    prepared(`INSERT INTO zones SELECT * FROM json_populate_record(NULL::zones, $1)
     ON CONFLICT (id) DO UPDATE SET org_id = excluded.org_id, version = excluded.version, pools = excluded.pools,
       settings = excluded.settings, memberships = excluded.memberships, record_count = excluded.record_count,
       size_bytes = excluded.size_bytes, updated_at = ${LOGGED_AT}, deleted = excluded.deleted,
       rollbacks = excluded.rollbacks, certificate_id = excluded.certificate_id,
       challenges = excluded.challenges, serial = excluded.serial,
       zone_wide_ttl = excluded.zone_wide_ttl, certificate_waits = excluded.certificate_waits,
       set_count = excluded.set_count, split_txt_count = excluded.split_txt_count, authority = excluded.authority,
       dnssec = excluded.dnssec, former_orgs = excluded.former_orgs`),
    [JSON.stringify(row)],
  );
}
