import { randomBytes, randomUUID } from 'node:crypto';
import { DEFAULT_SETTINGS, type RecordSet } from '@tidemark/contracts';
import { type EntryHeader, moveToPools } from '@tidemark/core';
import { hashSecret } from '@tidemark/runtime';
import pg from 'pg';
import type { Stack } from '../support/stack.ts';

const ROWS_PER_INSERT = 10_000;
const LOG_WINDOW = 100_000;

export interface SeedPlan {
  orgId: string;
  nodes: number;
  zones: number;
}

/** About 1 KB as a node receives it. */
export function zoneRecords(edit: number): RecordSet[] {
  return [
    { name: '@', type: 'A', ttl: 300, content: ['192.0.2.1', '192.0.2.2'] },
    { name: '@', type: 'TXT', ttl: 300, content: [`edit ${edit}`] },
    { name: 'mail._domainkey', type: 'TXT', ttl: 300, content: [`v=DKIM1; p=${'A'.repeat(560)}`] },
    { name: 'www', type: 'A', ttl: 300, content: ['192.0.2.1'] },
  ];
}

export const zoneName = (place: number): string => `zone-${place}.test`;

/** For an earlier release, whose tables differ. Returns the nodes' tokens. */
export async function seedByApi(stack: Stack, size: Omit<SeedPlan, 'orgId'>): Promise<string[]> {
  const create = async (path: string, body: object) =>
    (await stack.request('POST', path, { token: stack.operatorToken, body })).body;
  const tokens: string[] = [];
  for (let place = 0; place < size.nodes; place++)
    tokens.push((await create('/v1/nodes', { name: `node-${place}`, pool: 'default' })).token);
  for (let place = 0; place < size.zones; place++)
    await create(`/v1/orgs/${stack.org}/zones`, { name: zoneName(place), records: zoneRecords(0) });
  return tokens;
}

/**
 * Writes nodes and zones into Postgres as config would have, and returns the nodes' tokens.
 * Through the API, 100,000 of either take longer than the whole benchmark.
 */
export async function seed(databaseUrl: string, plan: SeedPlan): Promise<string[]> {
  const database = new pg.Client(databaseUrl);
  await database.connect();
  await database.query('BEGIN');
  const [head] = (await database.query('SELECT revision::int, mark FROM log_head FOR UPDATE')).rows;
  const tables: Record<string, object[]> = {
    log: [],
    nodes: [],
    zones: [],
    zone_versions: [],
    record_sets: [],
  };
  const at = new Date();
  let last: EntryHeader = { ...head, previousMark: '', atMs: at.getTime() };

  function append(state: object) {
    last = {
      ...last,
      revision: last.revision + 1,
      previousMark: last.mark,
      mark: randomBytes(8).toString('hex'),
    };
    const memberships = moveToPools([], ['default'], { ...last, version: null });
    const entry = { ...last, id: randomUUID(), memberships, deleted: false, ...state };
    tables.log.push({ revision: entry.revision, mark: entry.mark, subject_id: entry.id, entry });
    return entry;
  }

  const records = zoneRecords(0);
  const size = {
    record_count: records.flatMap((set) => set.content).length,
    size_bytes: JSON.stringify(records).length,
  };
  const common = {
    version: 1,
    pools: ['default'],
    settings: DEFAULT_SETTINGS,
    created_at: at,
    ...size,
  };
  for (let place = 0; place < plan.zones; place++) {
    const name = zoneName(place);
    const state = {
      kind: 'zone',
      orgId: plan.orgId,
      name,
      version: 1,
      pools: ['default'],
      sizeBytes: size.size_bytes,
    };
    const { id, memberships, mark } = append(state);
    tables.zones.push({
      set_count: records.length,
      split_txt_count: 0,
      ...common,
      id,
      org_id: plan.orgId,
      name,
      memberships,
      updated_at: at,
      deleted: false,
    });
    tables.zone_versions.push({
      ...common,
      zone_id: id,
      mark,
      setting_changes: [],
      previous_pools: [],
      author: 'bench',
    });
    for (const set of records) tables.record_sets.push({ ...set, zone_id: id, since_version: 1 });
  }

  const tokens = Array.from({ length: plan.nodes }, () => randomBytes(32).toString('base64url'));
  for (const [place, token] of tokens.entries()) {
    const [name, tokenHash] = [`node-${place}`, hashSecret(token)];
    const { id, memberships } = append({
      kind: 'node',
      name,
      pool: 'default',
      tokenHash,
      createdAtMs: last.atMs,
      revoked: false,
    });
    tables.nodes.push({
      id,
      name,
      pool: 'default',
      token_hash: tokenHash,
      memberships,
      created_at: at,
    });
  }

  for (const [table, rows] of Object.entries(tables)) {
    const sql = `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`;
    for (let first = 0; first < rows.length; first += ROWS_PER_INSERT) {
      await database.query(sql, [JSON.stringify(rows.slice(first, first + ROWS_PER_INSERT))]);
    }
  }
  const compacted = Math.max(0, last.revision - LOG_WINDOW);
  await database.query('UPDATE log_head SET revision = $1, mark = $2, compacted_revision = $3', [
    last.revision,
    last.mark,
    compacted,
  ]);
  await database.query('UPDATE orgs SET zone_count = $2 WHERE id = $1', [plan.orgId, plan.zones]);
  await database.query('COMMIT; ANALYZE; CHECKPOINT');
  await database.end();
  return tokens;
}
