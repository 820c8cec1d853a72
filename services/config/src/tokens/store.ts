import { randomBytes, randomUUID } from 'node:crypto';
import {
  type IssuedToken,
  isId,
  listSome,
  type Page,
  type PageQuery,
  shortName,
  type Token,
  type TokenRole,
} from '@tidemark/contracts';
import type { TokenState } from '@tidemark/core';
import {
  type Caller,
  callerOf,
  hashSecret,
  type LastUses,
  newSecret,
  notFound,
  type TokenUses,
} from '@tidemark/runtime';
import { audit } from '../audit/store.ts';
import type { Queries } from '../database/database.ts';
import { toPage } from '../database/paging.ts';
import { prepared } from '../database/prepared.ts';
import type { Keyring } from '../keyring.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { findNodeCredential } from '../nodes/store.ts';
import { lockOrg, ORG_COLUMNS, type OrgRow, toOrg } from '../orgs/store.ts';

interface TokenRow
  extends Omit<Token, 'expires_at' | 'created_at' | 'last_used_at' | 'is_expired' | 'is_sign_in'> {
  hash: string;
  subject: string | null;
  expires_at: Date | null;
  created_at: Date;
  last_used_at: Date | null;
}

type Credential = Pick<
  TokenRow,
  'id' | 'hash' | 'role' | 'org_id' | 'expires_at' | 'zones' | 'records'
>;

export interface NewToken {
  id?: string;
  name: string;
  role: TokenRole;
  orgId?: string;
  pool?: string;
  expiresInMs?: number;
  zones?: string[];
  records?: string[];
  /** For a signing token: what encrypts its secret. */
  keyring?: Keyring;
  holdsUpdates?: boolean;
  /** The organisation's token that makes it, and that it cannot outlive. */
  parentId?: string;
  /** The provider's id for the person who signed in. */
  subject?: string;
}

/** A signing token, before any signature has been checked. */
export interface Signer {
  caller: Caller;
  encryptedSecret: string;
  holdsUpdates: boolean;
}

/** For the protocols that check signatures. A use is noted only once one has held. */
export interface Signers {
  find(keyId: string): Promise<Signer | null>;
  uses: TokenUses;
}

/** At least the 32 that TSIG with SHA-256 wants, and no padding in base64. */
const SIGNING_SECRET_BYTES = 33;

function newSigningSecret(keyring: Keyring | undefined): { secret?: string; encrypted?: string } {
  if (!keyring) return {};
  const secret = randomBytes(SIGNING_SECRET_BYTES).toString('base64');
  return { secret, encrypted: keyring.encrypt(secret) };
}

/** By the prefix, the CLI knows a token that covers every organisation. */
function newBearerSecret(role: TokenRole, orgId: string | null | undefined): string {
  return newSecret(role === 'read' && !orgId ? 'fleet' : role);
}

function toToken(row: TokenRow): Token {
  const { id, name, role, org_id, org, pool, zones, records, key_id, hold_updates, created_by } =
    row;
  const times = {
    expires_at: row.expires_at?.toISOString() ?? null,
    created_at: row.created_at.toISOString(),
    last_used_at: row.last_used_at?.toISOString() ?? null,
  };
  return {
    id,
    name,
    role,
    org_id,
    org,
    pool,
    zones: zones?.map(shortName) ?? null,
    records,
    key_id,
    hold_updates,
    created_by,
    parent_id: row.parent_id,
    is_expired: row.expires_at !== null && row.expires_at <= new Date(),
    is_sign_in: row.subject !== null,
    ...times,
  };
}

function stateOf(row: Credential, deleted = false): TokenState {
  const { id, hash, role, org_id: orgId } = row;
  const limits = {
    expiresAtMs: row.expires_at?.getTime(),
    zones: row.zones ?? undefined,
    records: row.records ?? undefined,
  };
  return { kind: 'token', id, hash, role, orgId, ...limits, deleted };
}

function logToken(
  transaction: LogTransaction,
  action: `token.${'created' | 'rotated' | 'deleted'}`,
  row: TokenRow,
): void {
  const details = [
    `${row.role} token ${row.id}`,
    row.subject && `sign-in of subject ${row.subject}`,
    row.key_id && `signing key ${row.key_id}`,
    row.pool && `pool ${row.pool}`,
    row.zones && `zones ${listSome(row.zones)}`,
    row.records && `records ${listSome(row.records)}`,
    row.expires_at && `expires at ${row.expires_at.toISOString()}`,
  ];
  audit(transaction, { action, subject: row.name, orgId: row.org_id, details });
  transaction.sendEntry(stateOf(row, action === 'token.deleted'));
}

/** Reads the tables and not an index of the log, since config keeps none. */
async function findLiveToken(
  database: Queries,
  column: 'hash' | 'key_id',
  value: string,
): Promise<Signer | null> {
  // Postgres's clock set the expiry, so it also judges it.
  const [token] = await database.rows<
    Credential & {
      name: string;
      now: Date;
      org: OrgRow | null;
      signing_secret: string;
      hold_updates: boolean;
    }
  >(
    prepared(`SELECT tokens.id, hash, tokens.name, role, org_id, expires_at, zones, records, signing_secret, hold_updates,
        now(), (SELECT to_json(org) FROM (SELECT ${ORG_COLUMNS} FROM orgs WHERE id = org_id) org) AS org
      FROM tokens WHERE ${column} = $1`),
    [value],
  );
  const caller = token && named(callerOf(stateOf(token), token.now.getTime()), token.name);
  if (!caller) return null;
  if (token.org) caller.org = toOrg(token.org);
  return { caller, encryptedSecret: token.signing_secret, holdsUpdates: token.hold_updates };
}

export async function findCaller(database: Queries, tokenHash: string): Promise<Caller | null> {
  const token = await findLiveToken(database, 'hash', tokenHash);
  if (token) return token.caller;
  const node = await findNodeCredential(database, tokenHash);
  return named(callerOf(node), node?.name);
}

export function findSigner(database: Queries, keyId: string): Promise<Signer | null> {
  return findLiveToken(database, 'key_id', keyId);
}

function named(caller: Caller | null, name: string | undefined): Caller | null {
  return caller && { ...caller, name };
}

/** With `orgId`, only a token of that organisation. */
export async function findToken(database: Queries, id: string, orgId?: string): Promise<Token> {
  const sql = 'SELECT * FROM tokens WHERE id = $1 AND ($2::uuid IS NULL OR org_id = $2)';
  const [row] = isId(id) ? await database.rows<TokenRow>(sql, [id, orgId]) : [];
  if (!row) throw notFound('token with the id', id);
  return toToken(row);
}

export async function listTokens(
  database: Queries,
  query: PageQuery & { role?: TokenRole; orgId?: string; parentId?: string },
): Promise<Page<Token>> {
  const rows = await database.rows<TokenRow>(
    `SELECT *, (SELECT name FROM orgs WHERE id = org_id) AS org FROM tokens
     WHERE ($1::text IS NULL OR role = $1) AND ($2::uuid IS NULL OR org_id = $2)
       AND id::text COLLATE "C" > $3 AND ($5::uuid IS NULL OR parent_id = $5)
     ORDER BY id LIMIT $4`,
    [query.role, query.orgId, query.cursor ?? '', query.limit + 1, query.parentId],
  );
  return toPage(rows.map(toToken), query, (token) => token.id);
}

export async function createToken(
  transaction: LogTransaction,
  wanted: NewToken,
): Promise<IssuedToken> {
  const { name, role, orgId, pool, expiresInMs, zones, records, keyring, parentId, subject } =
    wanted;
  const { id = randomUUID(), holdsUpdates = false } = wanted;
  const token = newBearerSecret(role, orgId);
  const { secret, encrypted } = newSigningSecret(keyring);
  const keyId = secret && `TM${randomBytes(9).toString('hex').toUpperCase()}`;
  const identity = [id, hashSecret(token), keyId, encrypted, holdsUpdates, name, role];
  const [row] = (await transaction.rows(
    `INSERT INTO tokens (id, hash, key_id, signing_secret, hold_updates, name, role, org_id, pool, zones, records, created_by, subject, parent_id, expires_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14,
       least(now() + $15 * interval '1 millisecond', (SELECT expires_at FROM tokens WHERE id = $14))) RETURNING *`,
    [
      ...identity,
      orgId,
      pool,
      zones,
      records,
      transaction.actor.name,
      subject,
      parentId,
      expiresInMs,
    ],
  )) as [TokenRow];
  logToken(transaction, 'token.created', row);
  return { ...toToken(row), token, secret };
}

/** A signing token keeps its key id, and both its secrets change. Whoever had the old ones may have made tokens, so those end. */
export async function rotateToken(
  transaction: LogTransaction,
  old: Token,
  keyring: Keyring,
): Promise<IssuedToken> {
  const token = newBearerSecret(old.role, old.org_id);
  const { secret, encrypted } = newSigningSecret(old.key_id ? keyring : undefined);
  if (old.org_id) await lockOrg(transaction, { id: old.org_id });
  const sql = 'UPDATE tokens SET hash = $2, signing_secret = $3 WHERE id = $1 RETURNING *';
  const [row] = await transaction.rows<TokenRow>(sql, [old.id, hashSecret(token), encrypted]);
  if (!row) throw notFound('token with the id', old.id);
  await deleteTokens(transaction, 'parent_id = $1', [old.id]);
  logToken(transaction, 'token.rotated', row);
  return { ...toToken(row), token, secret };
}

/** With the tokens that they made. */
export async function deleteTokens(
  transaction: LogTransaction,
  condition: string,
  values: unknown[],
): Promise<void> {
  // Or one could be made meanwhile.
  transaction.send(
    `SELECT FROM orgs WHERE id IN (SELECT org_id FROM tokens WHERE ${condition}) ORDER BY id FOR NO KEY UPDATE`,
    values,
  );
  const rows = await transaction.rows<TokenRow>(
    `WITH RECURSIVE ended AS (
       SELECT id FROM tokens WHERE ${condition}
       UNION SELECT tokens.id FROM tokens JOIN ended ON parent_id = ended.id
     ) DELETE FROM tokens WHERE id IN (SELECT id FROM ended) RETURNING *`,
    values,
  );
  for (const row of rows) logToken(transaction, 'token.deleted', row);
}

export function deleteToken(transaction: LogTransaction, { id }: Token): Promise<void> {
  return deleteTokens(transaction, 'id = $1', [id]);
}

/** A few at a time. The operator's own stay, until the operator deletes them. */
export function deleteExpiredTokens(transaction: LogTransaction): Promise<void> {
  const some = `id IN (SELECT id FROM tokens WHERE (subject IS NOT NULL OR parent_id IS NOT NULL)
    AND expires_at < now() - interval '1 hour' LIMIT 100)`;
  return deleteTokens(transaction, some, []);
}

/** It skips locked rows, so that replicas that save at the same time cannot deadlock. */
export async function saveTokenUses(database: Queries, uses: LastUses): Promise<void> {
  await database.rows(
    `UPDATE tokens SET last_used_at = greatest(last_used_at, at)
     FROM unnest($1::uuid[], $2::timestamptz[]) used (token_id, at)
     WHERE id = token_id AND id IN (SELECT id FROM tokens WHERE id = ANY($1) FOR UPDATE SKIP LOCKED)`,
    [uses.map(([id]) => id), uses.map(([, atMs]) => new Date(atMs))],
  );
}
