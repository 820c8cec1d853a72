import { randomUUID } from 'node:crypto';
import { isId, type Org, type Page, type PageQuery } from '@tidemark/contracts';
import { type Caller, canSeeOrg, notFound, ProblemError } from '@tidemark/runtime';
import { audit } from '../audit/store.ts';
import { isUniqueViolation, type Queries, type Transaction } from '../database/database.ts';
import { toPage } from '../database/paging.ts';
import { prepared } from '../database/prepared.ts';
import type { Actor } from '../log/actor.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Scope } from './scope.ts';

export const ORG_COLUMNS = 'id, name, created_at, pools, create_zones, suspended';

export interface OrgRow extends Omit<Org, 'created_at'> {
  created_at: Date | string;
}

export function toOrg(row: OrgRow): Org {
  return { ...row, created_at: new Date(row.created_at).toISOString() };
}

/** Another organisation looks the same as none. */
export async function findOrg(database: Queries, caller: Actor, reference: string): Promise<Org> {
  const { org } = caller;
  if (org && reference.toLowerCase() === (isId(reference) ? org.id : org.name)) return org;
  const [row] = await database.rows<OrgRow>(
    prepared(
      `SELECT ${ORG_COLUMNS} FROM orgs WHERE ${isId(reference) ? 'id' : 'name'} = $1 AND deleted_at IS NULL`,
    ),
    [reference.toLowerCase()],
  );
  if (!row || !canSeeOrg(caller, row.id)) throw notFound('organisation', reference);
  return toOrg(row);
}

/** For routes that exist both for the operator and under an organisation. */
export async function scopeOf(
  database: Queries,
  { caller, params }: { caller: Caller; params: { org?: string } },
): Promise<Scope> {
  if (params.org === undefined) return {};
  return { orgId: (await findOrg(database, caller, params.org)).id, zones: caller.zones };
}

export async function listOrgs(
  database: Queries,
  caller: Caller,
  query: PageQuery,
): Promise<Page<Org>> {
  const rows = await database.rows<OrgRow>(
    `SELECT ${ORG_COLUMNS} FROM orgs WHERE deleted_at IS NULL AND ($1::uuid IS NULL OR id = $1) AND name > $2
     ORDER BY name LIMIT $3`,
    [caller.orgId, query.cursor ?? '', query.limit + 1],
  );
  return toPage(rows.map(toOrg), query, (org) => org.name);
}

export async function createOrg(transaction: LogTransaction, name: string): Promise<Org> {
  const id = randomUUID();
  audit(transaction, { action: 'org.created', subject: name, orgId: id });
  const { atMs } = await transaction.append(() => ({ kind: 'org', id, name, deleted: false }));
  try {
    const sql = `INSERT INTO orgs (id, name, created_at) VALUES ($1, $2, $3) RETURNING ${ORG_COLUMNS}`;
    const [row] = (await transaction.rows(sql, [id, name, new Date(atMs)])) as [OrgRow];
    return toOrg(row);
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    throw new ProblemError('name_taken', `name: there is already an organisation "${name}"`);
  }
}

/**
 * For what holds across its zones, such as their pools, number and nesting: a change otherwise locks
 * only its own zone. It is taken after zones' rows, and before the organisation's.
 */
export function lockOrgZones(transaction: Transaction, orgId: string): void {
  transaction.send('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [orgId]);
}

/** Null for any. They cannot be narrowed until the transaction ends. */
export async function lockOrgPools(transaction: Transaction, orgId: string): Promise<Org['pools']> {
  lockOrgZones(transaction, orgId);
  const sql = 'SELECT pools FROM orgs WHERE id = $1';
  return (await transaction.rows<Pick<Org, 'pools'>>(sql, [orgId]))[0]?.pools ?? null;
}

/** Locks the organisation against deletion, and returns how many zones it then has. */
export async function adjustZoneCount(
  transaction: Transaction,
  orgId: string,
  change: number,
): Promise<number> {
  lockOrgZones(transaction, orgId);
  const [row] = await transaction.rows<{ zone_count: number }>(
    `UPDATE orgs SET zone_count = zone_count + $2 WHERE id = $1 AND deleted_at IS NULL
     RETURNING zone_count`,
    [orgId, change],
  );
  if (!row) throw notFound('organisation', orgId);
  return row.zone_count;
}

export function lockOrg(transaction: Transaction, org: Pick<Org, 'id'>): Promise<number> {
  return adjustZoneCount(transaction, org.id, 0);
}
