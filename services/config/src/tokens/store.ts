import { randomUUID } from 'node:crypto';
import {
  type IssuedToken,
  isId,
  type Page,
  type PageQuery,
  type Token,
  type TokenRole,
} from '@tidemark/contracts';
import type { TokenState } from '@tidemark/core';
import { type Caller, callerOf, hashSecret, newSecret, notFound } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { toPage } from '../database/paging.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { findNodeCredential } from '../nodes/store.ts';

interface TokenRow extends Omit<Token, 'expires_at' | 'created_at'> {
  hash: string;
  expires_at: Date | null;
  created_at: Date;
}

export interface NewToken {
  name: string;
  role: TokenRole;
  orgId?: string;
  pool?: string;
  expiresInMs?: number;
}

function toToken({ id, name, role, org_id, pool, expires_at, created_at }: TokenRow): Token {
  const times = {
    expires_at: expires_at?.toISOString() ?? null,
    created_at: created_at.toISOString(),
  };
  return { id, name, role, org_id, pool, ...times };
}

function stateOf({ id, hash, role, org_id, expires_at }: TokenRow, deleted = false): TokenState {
  const expiresAtMs = expires_at?.getTime();
  return { kind: 'token', id, hash, role, orgId: org_id, expiresAtMs, deleted };
}

/** Reads the tables and not an index of the log, since config keeps none. */
export async function findCaller(database: Queries, tokenHash: string): Promise<Caller | null> {
  // Postgres's clock set the expiry, so it also judges it.
  const sql = 'SELECT *, now() FROM tokens WHERE hash = $1';
  const [token] = await database.rows<TokenRow & { now: Date }>(sql, [tokenHash]);
  if (!token) return callerOf(await findNodeCredential(database, tokenHash));
  const caller = callerOf(stateOf(token), token.now.getTime());
  return caller && { ...caller, name: token.name };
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
  query: PageQuery & { role?: TokenRole; orgId?: string },
): Promise<Page<Token>> {
  const rows = await database.rows<TokenRow>(
    `SELECT * FROM tokens
     WHERE ($1::text IS NULL OR role = $1) AND ($2::uuid IS NULL OR org_id = $2)
       AND id::text COLLATE "C" > $3
     ORDER BY id LIMIT $4`,
    [query.role, query.orgId, query.cursor ?? '', query.limit + 1],
  );
  return toPage(rows.map(toToken), query, (token) => token.id);
}

export async function createToken(
  transaction: LogTransaction,
  { name, role, orgId, pool, expiresInMs }: NewToken,
): Promise<IssuedToken> {
  const token = newSecret(role);
  const [row] = (await transaction.rows(
    `INSERT INTO tokens (id, hash, name, role, org_id, pool, expires_at)
     VALUES ($1, $2, $3, $4, $5, $6, now() + $7 * interval '1 millisecond') RETURNING *`,
    [randomUUID(), hashSecret(token), name, role, orgId, pool, expiresInMs],
  )) as [TokenRow];
  await transaction.append(() => stateOf(row));
  return { ...toToken(row), token };
}

export async function rotateToken(transaction: LogTransaction, old: Token): Promise<IssuedToken> {
  const token = newSecret(old.role);
  const [row] = await transaction.rows<TokenRow>(
    'UPDATE tokens SET hash = $2 WHERE id = $1 RETURNING *',
    [old.id, hashSecret(token)],
  );
  if (!row) throw notFound('token with the id', old.id);
  await transaction.append(() => stateOf(row));
  return { ...toToken(row), token };
}

export async function deleteTokensWhere(
  transaction: LogTransaction,
  column: 'id' | 'org_id',
  id: string,
): Promise<void> {
  const sql = `DELETE FROM tokens WHERE ${column} = $1 RETURNING *`;
  for (const row of await transaction.rows<TokenRow>(sql, [id])) {
    await transaction.append(() => stateOf(row, true));
  }
}
