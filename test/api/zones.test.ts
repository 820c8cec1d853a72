import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';

const ZONES = '/v1/orgs/acme/zones';
let stack: Stack;
let zoneCount = 0;

beforeAll(async () => {
  stack = await startStack({ env: { TIDEMARK_VERSIONS_KEPT: '30' } });
  await ScriptedNode.create(stack, 'fra-1', 'eu');
});
afterAll(() => stack.stop());

async function createZone(fields = {}) {
  const name = `zone-${++zoneCount}.test`;
  const records = [{ name: 'www', type: 'A', content: ['192.0.2.1'] }];
  const created = await stack.request('POST', ZONES, { body: { name, records, ...fields } });
  expect(created.status, JSON.stringify(created.body)).toBe(201);
  const send = (method: string, path = '', body?: unknown, headers = {}) =>
    stack.request(method, `${ZONES}/${name}${path}`, { body, headers });
  const read = async (path = '') => (await send('GET', path)).body;
  return { name, id: created.body.zone_id, created, send, read };
}

describe('versions', () => {
  test('each change is the next version, with its author, reason and diff', async () => {
    const zone = await createZone();
    expect(zone.created.headers.get('etag')).toBe('"1"');
    const changed = await zone.send('PUT', '/records/www/A', {
      content: ['192.0.2.2'],
      reason: 'Move',
    });
    expect(changed.body).toMatchObject({ zone_id: zone.id, version: 2, changed: true });
    expect(changed.headers.get('etag')).toBe('"2"');

    const { items } = await zone.read('/versions');
    expect(items.map((item) => item.version)).toEqual([2, 1]);
    expect(items[0]).toMatchObject({ author: 'deploy', reason: 'Move', diff: changed.body.diff });
    expect(items[1].diff).toEqual(zone.created.body.diff);
    expect(items[0].diff.records).toEqual([
      {
        name: 'www',
        type: 'A',
        before: { ttl: 300, content: ['192.0.2.1'] },
        after: { ttl: 300, content: ['192.0.2.2'] },
      },
    ]);
  });

  test('the same record in another case, dot, IPv6 spelling or Unicode form is no new version', async () => {
    const zone = await createZone();
    await zone.send('PUT', '/records/café/AAAA', {
      content: ['2001:db8::1', '2001:db8::2'],
      ttl: 60,
    });
    const content = ['2001:DB8:0:0::2', '2001:0db8::0001'];
    for (const name of [
      'CAFÉ',
      'cafe\u0301',
      'xn--caf-dma',
      `café.${zone.name}`,
      `café.${zone.name}.`,
    ]) {
      const { body } = await zone.send('PUT', `/records/${name}/aaaa`, { content });
      expect(body, name).toMatchObject({ version: 2, changed: false });
    }
    for (const path of ['', '/propagation']) {
      const { status } = await stack.request('GET', `${ZONES}/${zone.name.toUpperCase()}.${path}`);
      expect(status).toBe(200);
    }
  });

  test('settings are merged', async () => {
    const zone = await createZone({ settings: { waf_level: 'high' } });
    await zone.send('PATCH', '', { settings: { origin: 'https://origin.example' } });
    expect((await zone.read()).settings).toEqual({
      dnssec: 'off',
      waf_mode: 'block',
      waf_exclusions: [],
      max_body_mb: 16,
      tls: 'off',
      force_https: false,
      hosts: [],
      origin_host: 'visitor',
      origin_sni: 'origin',
      waf_level: 'high',
      origin: 'https://origin.example',
    });
  });

  test('a rollback is a new version with the old records, settings and pools', async () => {
    const zone = await createZone();
    const original = await zone.read('/records');
    await zone.send('POST', '/changes', {
      settings: { waf_level: 'off' },
      pools: ['eu'],
      changes: [
        { op: 'delete', name: 'www', type: 'A' },
        { op: 'add', name: '@', type: 'TXT', value: 'new' },
      ],
    });
    expect((await zone.send('POST', '/rollback', { version: 1 })).body.code).toBe('force_required');
    expect((await zone.send('POST', '/rollback', { version: 1, force: true })).body.version).toBe(
      3,
    );
    expect(await zone.read('/records')).toEqual(original);
    expect(await zone.read()).toMatchObject({
      pools: ['default'],
      settings: { waf_level: 'medium' },
    });
    expect((await zone.send('POST', '/rollback', { version: 1 })).body.changed).toBe(false);
    expect((await zone.send('POST', '/rollback', { version: 9 })).status).toBe(404);
  });

  test('history is bounded, and the oldest version kept is whole', async () => {
    const zone = await createZone();
    for (let octet = 2; octet <= 35; octet++) {
      await zone.send('PUT', '/records/api/A', { content: [`192.0.2.${octet}`] });
    }
    const first = await zone.read('/versions?limit=20');
    const second = await zone.read(`/versions?cursor=${first.next_cursor}`);
    expect([first.items.length, second.items.length, second.next_cursor]).toEqual([20, 10, null]);
    expect(second.items.at(-1).diff.records[0].before.content).toEqual(['192.0.2.5']);
    await zone.send('POST', '/rollback', { version: 6 });
    const contents = (await zone.read('/records')).items.map((set) => set.content);
    expect(contents).toEqual([['192.0.2.6'], ['192.0.2.1']]);
  });

  test('a deleted zone frees its name and keeps its history', async () => {
    const zone = await createZone();
    expect((await zone.send('DELETE')).body).toMatchObject({ version: 2, changed: true });
    expect((await zone.send('GET')).status).toBe(404);
    const again = await stack.request('POST', ZONES, { body: { name: zone.name } });
    expect(again.body.version).toBe(3);
    expect(again.body.zone_id).not.toBe(zone.id);
    const history = await stack.request('GET', `${ZONES}/${zone.id}/versions`);
    expect(history.body.items[0]).toMatchObject({ version: 2, deleted: true });
  });
});

describe('batches', () => {
  const toAlias = [
    { op: 'delete', name: 'www', type: 'A' },
    { op: 'set', name: 'www', type: 'CNAME', content: ['cdn.example.net'] },
  ];

  test.each([[toAlias], [toAlias.toReversed()]])(
    'A to CNAME is one version, in either order',
    async (changes) => {
      const zone = await createZone();
      expect((await zone.send('POST', '/changes', { changes })).body.version).toBe(2);
      expect((await zone.read('/records')).items).toEqual([
        { name: 'www', type: 'CNAME', ttl: 300, content: ['cdn.example.net.'] },
      ]);
    },
  );

  test('clients that each add a TXT value at once all keep theirs', async () => {
    const zone = await createZone();
    const values = Array.from({ length: 12 }, (_unused, place) => `token-${place}; "ü"`);
    const add = (value: string) =>
      zone.send('POST', '/changes', {
        changes: [{ op: 'add', name: '_acme', type: 'TXT', value }],
      });
    const versions = (await Promise.all(values.map(add))).map(({ body }) => body.version);
    expect(new Set(versions).size).toBe(12);
    expect((await zone.read('/records/_acme/TXT')).content.toSorted()).toEqual(values.toSorted());
  });
});

describe('conditions', () => {
  const edit = { content: ['192.0.2.9'] };

  test('If-Match takes the current version, also as a proxy weakens it', async () => {
    const zone = await createZone();
    const stale = await zone.send('PUT', '/records/www/A', edit, { 'if-match': '"7"' });
    expect([stale.status, stale.body.code]).toEqual([412, 'version_mismatch']);
    expect((await zone.send('PUT', '/records/www/A', edit, { 'if-match': 'soon' })).status).toBe(
      422,
    );
    expect(
      (await zone.send('PUT', '/records/www/A', edit, { 'if-match': 'W/"1"' })).body.version,
    ).toBe(2);
  });

  test('an Idempotency-Key makes one version, however and whenever it is repeated', async () => {
    const zone = await createZone();
    const headers = { 'idempotency-key': zone.name, 'if-match': '"1"' };
    const send = () => zone.send('PUT', '/records/www/A', edit, headers);
    const answers = await Promise.all([send(), send(), send()]);
    await zone.send('PUT', '/records/www/A', { content: ['192.0.2.10'] });
    for (const { body } of [...answers, await send()])
      expect(body).toMatchObject({ version: 2, changed: true });
    expect((await zone.read()).version).toBe(3);

    const other = await zone.send('PUT', '/records/www/A', { content: ['192.0.2.11'] }, headers);
    expect(other.body.code).toBe('idempotency_key_reused');
  });

  test('a dry run answers as the change would, and stores nothing', async () => {
    const zone = await createZone();
    const dry = await zone.send('PUT', '/records/www/A?dry_run=true', edit);
    expect((await zone.read()).version).toBe(1);
    const ifMatch = { 'if-match': dry.headers.get('etag') };
    const real = await zone.send('PUT', '/records/www/A?dry_run=false', edit, ifMatch);
    const base_change_id = expect.stringMatching(/^v1-/);
    expect(dry.body).toEqual({ ...real.body, dry_run: true, change_id: null, base_change_id });

    await stack.request('POST', `${ZONES}?dry_run=true`, { body: { name: 'unborn.test' } });
    expect((await stack.request('GET', `${ZONES}/unborn.test`)).status).toBe(404);
  });
});

describe('bad input names its field and changes nothing', () => {
  const address = { content: ['192.0.2.2'] };
  test.each([
    ['PATCH', '', '{"pools": [', 400, /not valid JSON/],
    ['PATCH', '', Buffer.from('{"reason":"caf\xe9"}', 'latin1'), 400, /not valid JSON/],
    ['PATCH', '', [], 422, /^body: /],
    ['PATCH', '', { colour: 'red' }, 422, /^colour: is not a known field/],
    ['PATCH', '', { settings: { waf: 'high' } }, 422, /^settings.waf: is not a known field/],
    ['PATCH', '', { settings: { waf_level: 'max' } }, 422, /^waf_level: .*"medium"/],
    ['PATCH', '', { settings: { origin: 'ftp://x' } }, 422, /^origin: /],
    ['PATCH', '', { pools: ['eu', 'mars'] }, 422, /^pools: unknown pool "mars"/],
    ['PATCH', '', { reason: 'a\0b', pools: ['eu'] }, 422, /^reason: /],
    ['PATCH', '', { reason: 'x'.repeat(1001), pools: ['eu'] }, 422, /^reason: .*1000/],
    ['PATCH', '?dryrun=true', { pools: ['eu'] }, 422, /^dryrun: is not a known field/],
    ['PATCH', '?dry_run=maybe', { pools: ['eu'] }, 422, /^dry_run: /],
    ['PUT', '/records/www/A', {}, 422, /^content: is required/],
    ['PUT', '/records/www/A', { content: ['192.0.2.256'] }, 422, /^value 1: .*192.0.2.256/],
    ['PUT', '/records/www/A', { ...address, ttl: -1 }, 422, /^ttl: /],
    ['PUT', '/records/a..b/A', address, 422, /^name: /],
    ['PUT', '/records/a%00/A', address, 422, /^name: /],
    ['PUT', '/records/%zz/A', address, 400, /url/],
    ['PUT', '/records/www/WHAT', address, 422, /^type: /],
    ['PUT', '/records/www/CNAME', { content: ['x.example.net.'] }, 422, /^www: .*CNAME/],
    [
      'POST',
      '/changes',
      { changes: [{ op: 'add', name: 'a', type: 'MX', value: 'x' }] },
      422,
      /^a\/MX, value: /,
    ],
    ['GET', '/propagation?wait=soon', undefined, 422, /^wait: "soon" is not a duration/],
    ['GET', '/propagation?status=green', undefined, 422, /^status/],
    ['GET', '/versions?cursor=x', undefined, 422, /^cursor: /],
  ])('%s %s %j', async (method, path, body, status, detail) => {
    const zone = await createZone();
    const answer = await zone.send(method, path, body);
    expect(answer.headers.get('content-type')).toContain('application/problem+json');
    expect(answer.body).toMatchObject({
      status,
      code: expect.any(String),
      detail: expect.stringMatching(detail),
    });
    expect((await zone.read()).version).toBe(1);
  });
});

test("a name is unique, and may not lie above or below another organisation's zone", async () => {
  await stack.operator.call('createOrg', { body: { name: 'rival' } });
  const create = async (org: string, name: string) => {
    const options = { token: stack.operatorToken, body: { name } };
    return (await stack.request('POST', `/v1/orgs/${org}/zones`, options)).body.code ?? 'created';
  };
  expect(await create('acme', 'shop.brand.test')).toBe('created');
  expect(await create('acme', 'SHOP.brand.test.')).toBe('name_taken');
  expect(await create('rival', 'eu.shop.brand.test')).toBe('zone_overlap');
  expect(await create('rival', 'brand.test')).toBe('zone_overlap');
  expect(await create('rival', 'workshop.brand.test')).toBe('created');
  expect(await create('acme', 'eu.shop.brand.test')).toBe('created');
});

test('a 50,000-record zone stores one row for one change, and reaches a node whole', async () => {
  const recordsAt = (address: string) =>
    Array.from({ length: 50_000 }, (_unused, place) => ({
      name: `host-${place}`,
      type: 'A',
      content: [address],
    }));
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  // With statistics from before the zone, Postgres favours plans that are quadratic in its size.
  await database.query(
    'ALTER TABLE record_sets SET (autovacuum_enabled = false); ANALYZE record_sets',
  );
  const node = await ScriptedNode.create(stack, 'large-1', 'large');
  const zone = await createZone({ records: recordsAt('192.0.2.1'), pools: ['large'] });
  await zone.send('PUT', '/records/host-7/A', { content: ['192.0.2.2'] });

  const { rows } = await database.query(
    `SELECT (SELECT count(*)::int FROM record_sets WHERE zone_id = $1) AS sets,
            (SELECT max(length(entry::text)) FROM log WHERE subject_id = $1) AS entry_bytes`,
    [zone.id],
  );
  await database.end();
  expect(rows[0].sets).toBe(50_001);
  expect(rows[0].entry_bytes).toBeLessThan(1000);

  await node.sync();
  const { records, version } = node.zones.get(zone.id);
  expect([version, records.length]).toEqual([2, 50_000]);
  expect(records.find((set) => set.name === 'host-7').content).toEqual(['192.0.2.2']);

  const changes = recordsAt('192.0.2.3').map((set) => ({ op: 'set', ...set }));
  const { body } = await zone.send('POST', '/changes', { changes });
  expect(body.diff.record_sets).toEqual({ added: 0, changed: 50_000, removed: 0 });
  expect((await zone.read('/versions?limit=1')).items[0].diff).toEqual(body.diff);
});

describe('zone files', () => {
  const fileOf = (count: number) =>
    Array.from({ length: count }, (_unused, place) => `h${place} 60 IN A 192.0.2.1\n`).join('');
  const text = { 'content-type': 'text/dns' };

  test('an import is one version, and its export imported again changes nothing', async () => {
    const zone = await createZone();
    const key = `v=DKIM1; p=${'A'.repeat(600)}é`;
    await zone.send('PUT', '/zonefile', fileOf(3), text);
    await zone.send('PUT', '/records/mail._domainkey/TXT', { content: [key] });
    const exported = await zone.send('GET', '/zonefile');
    expect(exported.headers.get('content-type')).toContain('text/dns');
    const again = await zone.send('PUT', '/zonefile', exported.body, {
      'content-type': 'text/plain',
    });
    expect(again.body).toMatchObject({ version: 3, changed: false });
    expect((await zone.read('/records/mail._domainkey/TXT')).content).toEqual([key]);
  });

  test('deleting more than 30% of ten records needs force, and a bad line stores nothing', async () => {
    const zone = await createZone();
    await zone.send('PUT', '/zonefile', fileOf(10), text);
    expect(
      (await zone.send('PUT', '/zonefile?dry_run=true', fileOf(7), text)).body.notices,
    ).toEqual([]);
    expect((await zone.send('PUT', '/zonefile', fileOf(6), text)).body.code).toBe('force_required');
    const broken = await zone.send('PUT', '/zonefile', `${fileOf(10)}$INCLUDE other\n`, text);
    expect(broken.body.errors).toEqual([
      { field: 'line 11', message: expect.stringContaining('$INCLUDE') },
    ]);
    expect((await zone.send('PUT', '/zonefile?force=true', fileOf(6), text)).body.version).toBe(3);
  });
});
