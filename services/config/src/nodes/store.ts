import { randomUUID } from 'node:crypto';
import {
  type AddressChanges,
  DEFAULT_POOL,
  type DrainNode,
  type EdgeNode,
  type IssuedNode,
  isId,
  type MoveNode,
  NO_ADDRESSES,
  type NodeAddresses,
  type Page,
  type PageQuery,
} from '@tidemark/contracts';
import { type Membership, maintenanceOf, moveToPools, type NodeState } from '@tidemark/core';
import {
  type Credential,
  hashSecret,
  invalid,
  newSecret,
  notFound,
  ProblemError,
} from '@tidemark/runtime';
import { formatCompactDuration } from '@tidemark/timing';
import { audit } from '../audit/store.ts';
import { isUniqueViolation, type Queries } from '../database/database.ts';
import { toPage } from '../database/paging.ts';
import type { LogTransaction } from '../log/log-writer.ts';

type Drain = NonNullable<NodeState['drain']>;

/** Kept apart, so that a reboot in the middle of an operator's work does not end their drain. */
interface Drains {
  operator?: Drain;
  node?: Drain;
  /** Of the latest drain, even one that has ended. */
  revision?: number;
}

export interface NodeRow {
  id: string;
  name: string;
  pool: string;
  token_hash: string;
  memberships: Membership[];
  subscriptions: Membership[] | null;
  canary: boolean | null;
  tls_keys: boolean | null;
  drain: Drains | null;
  addresses: Partial<NodeAddresses> | null;
  created_at: Date;
  revoked_at: Date | null;
  deleted_at: Date | null;
}

export interface NewNode extends AddressChanges {
  name: string;
  pool: string;
}

function drainOf({ drain, revoked_at }: NodeRow): Pick<NodeState, 'drain' | 'revoked'> {
  const { operator, node } = drain ?? {};
  const endsLast = (node?.untilMs ?? 0) > (operator?.untilMs ?? 0) ? node : operator;
  return { drain: endsLast, revoked: revoked_at !== null };
}

function toNode(row: NodeRow): EdgeNode {
  const { id, name, pool, canary, tls_keys, created_at, revoked_at } = row;
  const times = {
    created_at: created_at.toISOString(),
    revoked_at: revoked_at?.toISOString() ?? null,
  };
  const maintenance = maintenanceOf(drainOf(row), Date.now());
  const addresses = { ...NO_ADDRESSES, ...row.addresses };
  return { id, name, pool, ...times, canary: canary ?? false, tls_keys, maintenance, ...addresses };
}

async function readNode(database: Queries, reference: string, lock = ''): Promise<NodeRow> {
  const [row] = await database.rows<NodeRow>(
    `SELECT * FROM nodes WHERE ${isId(reference) ? 'id' : 'name'} = $1 AND deleted_at IS NULL ${lock}`,
    [reference.toLowerCase()],
  );
  if (!row) throw notFound('node', reference);
  return row;
}

export async function lockLiveNode(
  transaction: LogTransaction,
  reference: string,
): Promise<NodeRow> {
  const row = await readNode(transaction, reference, 'FOR UPDATE');
  if (row.revoked_at) throw new ProblemError('node_revoked', `Node "${row.name}" is revoked.`);
  return row;
}

/** Logs and stores the state that `next` makes for the time of the change. */
export async function saveNode(
  transaction: LogTransaction,
  next: (at: Date, revision: number) => NodeRow,
): Promise<EdgeNode> {
  const entry = await transaction.append((now) => {
    const row = next(new Date(now.atMs), now.revision);
    return {
      kind: 'node',
      id: row.id,
      name: row.name,
      pool: row.pool,
      memberships: moveToPools(row.memberships, [row.pool], { ...now, version: null }),
      subscriptions: row.subscriptions ?? undefined,
      tokenHash: row.token_hash,
      createdAtMs: row.created_at.getTime(),
      canary: row.canary || undefined,
      ...drainOf(row),
      drainRevision: row.drain?.revision,
      addresses: row.addresses ?? undefined,
      deleted: row.deleted_at !== null,
    };
  });
  const row = { ...next(new Date(entry.atMs), entry.revision), memberships: entry.memberships };
  await transaction.rows(
    `INSERT INTO nodes SELECT * FROM json_populate_record(NULL::nodes, $1)
     ON CONFLICT (id) DO UPDATE SET pool = excluded.pool, token_hash = excluded.token_hash,
       memberships = excluded.memberships, canary = excluded.canary, drain = excluded.drain,
       tls_keys = excluded.tls_keys, addresses = excluded.addresses, subscriptions = excluded.subscriptions,
       revoked_at = excluded.revoked_at, deleted_at = excluded.deleted_at`,
    [JSON.stringify(row)],
  );
  return toNode(row);
}

export async function findNode(database: Queries, reference: string): Promise<EdgeNode> {
  return toNode(await readNode(database, reference));
}

export async function listNodes(database: Queries, query: PageQuery): Promise<Page<EdgeNode>> {
  const rows = await database.rows<NodeRow>(
    'SELECT * FROM nodes WHERE deleted_at IS NULL AND name > $1 ORDER BY name LIMIT $2',
    [query.cursor ?? '', query.limit + 1],
  );
  return toPage(rows.map(toNode), query, (node) => node.name);
}

/** The node that an earlier attempt at the same join made. */
export async function findJoinedNode(database: Queries, token: string): Promise<IssuedNode | null> {
  const sql = 'SELECT * FROM nodes WHERE token_hash = $1';
  const [row] = await database.rows<NodeRow>(sql, [hashSecret(token)]);
  if (row?.revoked_at) throw new ProblemError('node_revoked', `Node "${row.name}" is revoked.`);
  return row ? { ...toNode(row), token } : null;
}

export async function findNodeCredential(
  database: Queries,
  tokenHash: string,
): Promise<(Credential & { name: string }) | undefined> {
  const sql = 'SELECT * FROM nodes WHERE token_hash = $1';
  const [row] = await database.rows<NodeRow>(sql, [tokenHash]);
  return (
    row && { kind: 'node', id: row.id, name: row.name, tokenHash, deleted: row.deleted_at !== null }
  );
}

/** The default pool always exists; any other does while a node is in it. */
export async function findMissingPools(database: Queries, pools: string[]): Promise<string[]> {
  const others = pools.filter((pool) => pool !== DEFAULT_POOL);
  if (others.length === 0) return [];
  const rows = await database.rows<{ wanted: string }>(
    `SELECT wanted FROM unnest($1::text[]) wanted
     WHERE NOT EXISTS (SELECT FROM nodes WHERE pool = wanted AND deleted_at IS NULL)`,
    [others],
  );
  return rows.map(({ wanted }) => wanted);
}

export async function checkPoolsExist(database: Queries, pools: string[]): Promise<void> {
  const errors = (await findMissingPools(database, pools)).map((wanted) => ({
    field: 'pools',
    message: `unknown pool "${wanted}": a pool exists once a node is in it`,
  }));
  if (errors.length > 0) throw invalid(errors, 'unknown_pool');
}

export async function createNode(
  transaction: LogTransaction,
  { name, pool, ...addresses }: NewNode,
  token: string,
): Promise<IssuedNode> {
  const fixed = { id: randomUUID(), name, pool, token_hash: hashSecret(token), memberships: [] };
  const created = (at: Date): NodeRow => ({
    ...fixed,
    subscriptions: null,
    canary: false,
    tls_keys: null,
    drain: null,
    addresses: Object.keys(addresses).length > 0 ? addresses : null,
    created_at: at,
    revoked_at: null,
    deleted_at: null,
  });
  audit(transaction, { action: 'node.created', subject: name, details: [`pool ${pool}`] });
  try {
    return { ...(await saveNode(transaction, created)), token };
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    throw new ProblemError('name_taken', `name: there is already a node "${name}"`);
  }
}

export async function updateNode(
  transaction: LogTransaction,
  reference: string,
  fields: MoveNode,
): Promise<EdgeNode> {
  const row = await lockLiveNode(transaction, reference);
  const { pool = row.pool, canary = row.canary, tls_keys = row.tls_keys, ...addresses } = fields;
  const next = { ...row, pool, canary, tls_keys, addresses: { ...row.addresses, ...addresses } };
  const [before, after] = [toNode(row), toNode(next)];
  const details = (Object.keys(fields) as (keyof MoveNode)[])
    .filter((field) => before[field] !== after[field])
    .map((field) => `${field} ${before[field] ?? 'none'} → ${after[field] ?? 'none'}`);
  if (details.length === 0) return before;
  audit(transaction, { action: 'node.changed', subject: row.name, details });
  return saveNode(transaction, () => next);
}

/** A null request resumes the node. An operator's request replaces the node's own drain too. */
export async function setDrain(
  transaction: LogTransaction,
  reference: string,
  request: DrainNode | null,
  by: keyof Drains,
): Promise<EdgeNode> {
  const row = await lockLiveNode(transaction, reference);
  const replaced = by === 'node' ? row.drain?.node : drainOf(row).drain;
  if (!request && !replaced) return toNode(row);

  audit(transaction, {
    action: request ? 'node.drained' : 'node.resumed',
    subject: row.name,
    details: [
      request && `for ${formatCompactDuration(request.for)}`,
      request?.reason && `reason: ${request.reason}`,
    ],
  });
  const kept: Drains = by === 'node' ? { operator: row.drain?.operator } : {};
  return saveNode(transaction, (at, revision) => {
    if (!request) return { ...row, drain: { ...kept, revision: row.drain?.revision } };
    const drain = { untilMs: at.getTime() + request.for, reason: request.reason || null };
    return { ...row, drain: { ...kept, [by]: drain, revision } };
  });
}

export async function rotateNodeToken(
  transaction: LogTransaction,
  reference: string,
): Promise<IssuedNode> {
  const row = await lockLiveNode(transaction, reference);
  const token = newSecret('node');
  audit(transaction, { action: 'node.token_rotated', subject: row.name });
  const node = await saveNode(transaction, () => ({ ...row, token_hash: hashSecret(token) }));
  return { ...node, token };
}

export async function revokeNode(
  transaction: LogTransaction,
  reference: string,
): Promise<EdgeNode> {
  const row = await readNode(transaction, reference, 'FOR UPDATE');
  if (row.revoked_at) return toNode(row);
  audit(transaction, { action: 'node.revoked', subject: row.name, details: [`pool ${row.pool}`] });
  return saveNode(transaction, (at) => ({ ...row, revoked_at: at }));
}

export async function deleteNode(transaction: LogTransaction, reference: string): Promise<void> {
  const row = await readNode(transaction, reference, 'FOR UPDATE');
  if (!row.revoked_at) {
    throw new ProblemError('node_not_revoked', `Revoke node "${row.name}" before deleting it.`);
  }
  audit(transaction, { action: 'node.deleted', subject: row.name });
  await saveNode(transaction, (at) => ({ ...row, deleted_at: at }));
}
