import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { hostRecords } from '../bench/systems/neighbour.ts';
import { createSigner, SETTINGS, zoneOn } from '../route53/scene.ts';
import { eventually } from '../support/processes.ts';
import { startStack } from '../support/stack.ts';

const SETS = 20_000;
const CHANGES = 20;

test('changes to a zone that Postgres has not analysed look up each set, and scan no whole zone', async () => {
  const stack = await startStack();
  onTestFinished(() => stack.stop());
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  onTestFinished(() => database.end());
  const { client, org } = stack;
  const setsAt = (count: number, address: string) =>
    Array.from({ length: count }, (_unused, place) => {
      return { name: `host-${place}`, type: 'A', content: [address] };
    });
  const create = (name: string, count: number) =>
    client.call('createZone', {
      params: { org },
      body: { name, records: setsAt(count, '192.0.2.1') },
    });
  const replace = (zone: string, count: number, address: string) =>
    client.call('changeZone', { params: { org, zone }, body: { records: setsAt(count, address) } });

  await create('small.test', 4);
  await database.query('ALTER TABLE record_sets SET (autovacuum_enabled = false); ANALYZE');
  // Postgres keeps a statement's plan after a few runs, and these make it while no set is replaced.
  for (let zone = 0; zone < 10; zone++) await create(`small-${zone}.test`, 1);
  await create('large.test', SETS);
  for (let host = 0; host < CHANGES; host++) {
    const params = { org, zone: 'large.test', name: `host-${host}`, type: 'A' };
    await client.call('putRecordSet', { params, body: { content: ['192.0.2.3'] } });
  }
  await replace('large.test', SETS, '192.0.2.2');

  // A connection reports its counts when it ends.
  await stack.services.config.stop();
  const scansOfWholeZone = await eventually(async () => {
    const { rows } = await database.query(
      `SELECT n_tup_upd::int, by_since.idx_scan::int FROM pg_stat_user_tables
       JOIN pg_stat_user_indexes by_since USING (relname) WHERE indexrelname = 'record_sets_by_since'`,
    );
    expect(rows[0].n_tup_upd).toBe(SETS + CHANGES);
    return rows[0].idx_scan;
  });
  // Creating a zone, and replacing all its records, read it whole once.
  expect(scansOfWholeZone).toBeLessThan(CHANGES);
});

test('pages of a zone that Postgres has not analysed read each set about once', async () => {
  const stack = await startStack({ env: SETTINGS });
  onTestFinished(() => stack.stop());
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  onTestFinished(() => database.end());
  const { client, org } = stack;
  const create = (name: string, count: number) =>
    client.call('createZone', { params: { org }, body: { name, records: hostRecords(count) } });
  for (let zone = 0; zone < 50; zone++) await create(`small-${zone}.test`, 20);
  await database.query('ALTER TABLE record_sets SET (autovacuum_enabled = false); ANALYZE');
  await create('large.test', SETS);

  const params = { org, zone: 'large.test' };
  let listed = 0;
  for await (const _set of client.list('listRecords', { params })) listed += 1;
  const file = await client.call('exportZoneFile', { params });
  const { aws } = await createSigner(stack);
  const [hosted] = (await aws.listHostedZonesByName({ DNSName: 'large.test' })).HostedZones;
  expect(listed).toBe(SETS);
  expect(file.match(/^host-/gm)).toHaveLength(SETS);
  expect(await zoneOn(aws, hosted.Id).list()).toHaveLength(SETS + 2);

  await stack.services.config.stop();
  const rowsRead = await eventually(async () => {
    const { rows } = await database.query(
      `SELECT (seq_tup_read + idx_tup_fetch)::int AS count,
         (SELECT count(*)::int FROM pg_stat_activity
          WHERE datname = current_database() AND application_name = 'tidemark-config') AS connections
       FROM pg_stat_user_tables WHERE relname = 'record_sets'`,
    );
    expect(rows[0].connections).toBe(0);
    expect(rows[0].count).toBeGreaterThan(3 * SETS);
    return rows[0].count;
  });
  expect(rowsRead).toBeLessThan(8 * SETS);
});
