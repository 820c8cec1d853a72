import { readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { TidemarkClient } from '@tidemark/client';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { dumpPostgres } from '../support/dump.ts';
import { query } from '../support/embedded-clients.ts';
import { eventually } from '../support/processes.ts';
import { ask, type ControlPlane, prepareControlPlane } from './stored/control-plane.ts';
import { startPollRecorder } from './stored/poll-recorder.ts';
import { BUNDLE_FILE, BUNDLE_TEXT, SIGNED_ZONE } from './stored/scenario.ts';
import { dumpFolder, restoreFolder, restoreRedis } from './stored/stores.ts';

const RELEASES = join(import.meta.dirname, 'releases');
const releases = readdirSync(RELEASES).filter((name) => !name.startsWith('.'));

/** These kept the nodes' reports in another form, so Redis is rebuilt from the next polls. */
const REBUILT_REDIS = ['0.1.0', '0.2.0'];
const FROM_POSTGRES = [
  'zone_id',
  'zone',
  'desired_version',
  'desired_at',
  'serial',
  'pools',
  'deleted',
  'version',
  'change_id',
  'undone_by',
];

function withoutReports(path: string, { status, body }) {
  if (path.includes('/fleet'))
    return {
      status,
      body: { nodes: body.nodes.map(({ node_id, name, pool }) => ({ node_id, name, pool })) },
    };
  if (!path.includes('/propagation') || status !== 200) return { status, body };
  const kept = Object.entries(body).filter(([name]) => FROM_POSTGRES.includes(name));
  return { status, body: { ...Object.fromEntries(kept), propagated: false } };
}

test('this release has a fixture: `npm run compat:fixture` makes it', () => {
  expect(releases).toContain(manifest.version);
});

describe.for(releases)('the data of release %s', (release) => {
  const read = (file) => readFileSync(join(RELEASES, release, file), 'utf8');
  const { org, tokens, cursors, keys, answers } = JSON.parse(read('expected.json'));
  const agentFiles = JSON.parse(read('agent.json'));
  let plane: ControlPlane;
  let url: string;
  let restoreInPlace: () => Promise<unknown>;

  beforeAll(async () => {
    plane = await prepareControlPlane();
    await query(plane.servers.databaseUrl, read('database.sql'));
    restoreInPlace = await dumpPostgres(plane.servers.databaseUrl, plane.dir);
    await restoreRedis(plane.servers.redisUrl, JSON.parse(read('redis.json')));
    await restoreFolder(plane.agentDir, agentFiles);
    const credentials = { operator_token: tokens.operator, org, token: tokens.write };
    await writeFile(join(plane.dir, 'credentials.json'), JSON.stringify(credentials));
    ({ url } = await plane.up());
  });
  afterAll(() => plane?.stop());

  test('gives the same zones, history, tokens and nodes, and no yes without reports', async () => {
    for (const { as, path, answer } of answers) {
      // After a restore, a removal counts only once every node has polled again.
      const needsPolls = REBUILT_REDIS.includes(release) || answer.body.deleted;
      const expected = needsPolls ? withoutReports(path, answer) : answer;
      expect(await ask(url, tokens[as], path), `${path} as ${as}`).toMatchObject(expected);
    }
  });

  test.runIf(release === '0.1.0')(
    'leaves each organisation room to grow past any limit',
    async () => {
      const sql = 'SELECT bool_and(allowed_bytes > size_bytes) AS has_room FROM org_sizes';
      expect(await query(plane.servers.databaseUrl, sql)).toMatchObject({
        rows: [{ has_room: true }],
      });
    },
  );

  test.runIf(keys)("signs on with a zone's key, and has a bundle's bytes", async () => {
    const client = new TidemarkClient({ url, token: tokens.operator });
    await client.call('putRecordSet', {
      params: { ...SIGNED_ZONE, name: 'new', type: 'A' },
      body: { content: ['192.0.2.99'] },
    });
    expect(await client.call('getDnssec', { params: SIGNED_ZONE })).toMatchObject({
      keys,
      error: null,
    });
    const bytes = await client.call('getFile', { params: BUNDLE_FILE });
    expect(Buffer.from(bytes).toString()).toBe(BUNDLE_TEXT);
  });

  test('knows which version a rollback undid', async () => {
    const path = `/v1/orgs/${org}/zones/example.com/propagation?version=2`;
    expect(await ask(url, tokens.read, path)).toMatchObject({
      body: { propagated: false, outcome: 'superseded', undone_by: 3 },
    });
  });

  test('still knows the cursors and tokens that nodes hold', async () => {
    const poll = (name) => ask(url, tokens[name], '/v1/edge/poll', { applied: cursors[name] });
    expect(await poll('distant')).toMatchObject({ body: { reset: false, zones: [], removed: [] } });
    expect(await poll('revoked')).toMatchObject({ status: 410 });
    expect(await ask(url, tokens.join, '/v1/join', { name: 'newcomer' })).toMatchObject({
      body: { name: 'newcomer', pool: 'default' },
    });
  });

  test('lets the agent go on from its cursor, and sends it only what it lacks', async () => {
    const recorder = await startPollRecorder(url, tokens.agent);
    onTestFinished(recorder.close);
    const agent = plane.startAgent(recorder.url, tokens.agent);
    const { cursor } = JSON.parse(agentFiles['zones.state/state.json']);
    await eventually(() => {
      expect(recorder.polls.map(({ request }) => request.applied)).toContain(cursor);
    });

    const client = new TidemarkClient({ url, token: tokens.write });
    const params = { org, zone: 'example.com' };
    const { version } = await client.call('putRecordSet', {
      params: { ...params, name: 'new', type: 'A' },
      body: { content: ['192.0.2.99'] },
    });
    await eventually(async () => {
      expect((await client.call('getPropagation', { params })).nodes).toContainEqual(
        expect.objectContaining({ name: 'agent', status: 'converged', applied_version: version }),
      );
    });
    await agent.stop();

    expect(recorder.polls.filter(({ answer }) => answer.reset)).toEqual([]);
    const sent = recorder.polls.flatMap(({ answer }) => answer.zones ?? []);
    // An agent with the state of 0.1.0 has no serials yet, and is sent each zone once for its own.
    const unchanged = sent.map(({ name }) => name).filter((name) => name !== 'example.com');
    expect(unchanged).toEqual(release === '0.1.0' ? ['example.net'] : []);
    expect(await dumpFolder(join(plane.agentDir, 'zones'))).toEqual({
      'example.com.json': expect.stringContaining('192.0.2.99'),
      'example.net.json': expect.stringContaining('https://example.com'),
    });
  });

  test('is migrated again when it is restored under running services', async () => {
    const emptying = 'DROP SCHEMA public CASCADE; CREATE SCHEMA public;';
    // It can deadlock with a query of config's, and then changes nothing.
    await eventually(() => query(plane.servers.databaseUrl, emptying + read('database.sql')));
    const client = new TidemarkClient({ url, token: tokens.write, retries: 20 });
    const rollback = { params: { org, zone: 'example.com' }, body: { version: 2 } };
    expect(await client.call('rollback', rollback)).toMatchObject({ version: 5 });
  });

  test('is migrated again when pg_restore leaves the tables that its dump lacks', async (context) => {
    context.skip(release === '0.1.0', 'pg_restore cannot drop zones, which later tables refer to');
    await restoreInPlace();
    const client = new TidemarkClient({ url, token: tokens.write, retries: 0 });
    const params = { org, zone: 'example.com' };
    await eventually(async () => {
      expect(await client.call('getZone', { params })).toMatchObject({ version: 4 });
    });
    const rollback = { params, body: { version: 2 } };
    expect(await client.call('rollback', rollback)).toMatchObject({ version: 5 });
  });
});
