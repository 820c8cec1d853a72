import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startForTest, temporaryFolder } from '../agent/folder-node.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

const OPEN_REQUESTS = 15;
let stack: Stack;
let orgCount = 0;

beforeAll(async () => {
  stack = await startStack({
    env: {
      TIDEMARK_OPEN_REQUESTS_PER_ORG: String(OPEN_REQUESTS),
      TIDEMARK_MIB_PER_ORG: '1',
      TIDEMARK_HOSTS_PER_ZONE: '3',
      TIDEMARK_EXCLUSIONS_PER_ORG: '3',
      TIDEMARK_NAMESERVERS: 'NS1.fleet.test., ns2.fleet.test',
    },
  });
});
afterAll(() => stack.stop());

async function addOrg() {
  const { id, name: org } = await stack.operator.call('createOrg', {
    body: { name: `org-${++orgCount}` },
  });
  const { token } = await stack.operator.call('createOrgToken', {
    params: { org },
    body: { name: 'ci', role: 'write' },
  });
  const send = (method: string, path: string, body?: object) =>
    stack.request(method, `/v1/orgs/${org}/zones${path}`, { token, body });
  return { id, org, token, send };
}

function startFolderAgent(token: string, commands: object) {
  const root = temporaryFolder();
  const folders = { dir: join(root, 'zones'), state: join(root, 'state') };
  startForTest({ url: stack.url, token, ...folders, ...commands });
}

async function openDatabase() {
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  onTestFinished(() => database.end());
  return database;
}

/** Each takes a little over 60 KB. */
function texts(count: number) {
  return Array.from({ length: count }, (_, place) => ({
    name: `t${place}`,
    type: 'TXT',
    content: ['x'.repeat(60_000)],
  }));
}

test("an organisation's blocked writers get 429 past its limit, and hold up no other", async () => {
  const [busy, { zone }] = [await addOrg(), await setScene(stack)];
  await busy.send('POST', '', { name: 'busy.test' });
  const database = await openDatabase();
  await database.query("BEGIN; SELECT FROM zones WHERE name = 'busy.test' FOR UPDATE");
  const writes = Array.from({ length: OPEN_REQUESTS + 1 }, (_, place) =>
    busy.send('PUT', '/busy.test/records/@/TXT', { content: [`edit ${place}`] }),
  );
  const refused = await Promise.race(writes);
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
  expect(await zone.change()).toBe(2);

  await database.query('COMMIT');
  const statuses = (await Promise.all(writes)).map(({ status }) => status);
  expect(statuses.filter((status) => status === 200)).toHaveLength(OPEN_REQUESTS);
});

test('uploads that stall hold up no small request, and give their places back when they break off', async () => {
  const { org, token, send } = await addOrg();
  await send('POST', '', { name: 'slow.test' });
  const sockets = Array.from({ length: OPEN_REQUESTS }, () =>
    connect(Number(new URL(stack.url).port), '127.0.0.1'),
  );
  for (const socket of sockets) {
    const headers = `Host: a\r\nAuthorization: Bearer ${token}\r\nContent-Length: 1000000`;
    socket.write(`PUT /v1/orgs/${org}/zones/slow.test/zonefile HTTP/1.1\r\n${headers}\r\n\r\n; a`);
  }
  const exporting = async () => (await send('GET', '/slow.test/zonefile')).status;
  const exports = [];
  await eventually(async () => {
    exports.push(exporting());
    expect(await Promise.race([exports.at(-1), send('GET', '').then(() => send('GET', ''))])).toBe(
      429,
    );
  });
  expect((await send('PUT', '/slow.test/records/@/TXT', { content: ['a'] })).status).toBe(200);

  await Promise.all(sockets.map((socket) => once(socket.destroy(), 'close')));
  await eventually(async () => expect(await exporting()).toBe(200));
  await Promise.all(exports);
});

test('a body that never comes holds up nothing for long', async () => {
  const { org, token, send } = await addOrg();
  await send('POST', '', { name: 'stalled.test' });
  function stall(path: string, length: number) {
    const socket = connect(Number(new URL(stack.url).port), '127.0.0.1').resume();
    onTestFinished(() => void socket.destroy());
    const headers = `Host: a\r\nAuthorization: Bearer ${token}\r\nContent-Length: ${length}`;
    socket.write(`PUT /v1/orgs/${org}/zones/stalled.test/${path} HTTP/1.1\r\n${headers}\r\n\r\n{`);
    return socket;
  }
  for (let small = 0; small < 5; small++) stall('records/@/TXT', 100);
  await once(stall('zonefile', 1_000_000), 'close');
  expect((await send('GET', '/stalled.test/zonefile')).status).toBe(200);
  expect((await send('GET', '/stalled.test')).status).toBe(200);
});

test("an organisation's size is limited, even for changes made at once, and shrinking makes room", async () => {
  const { send } = await addOrg();
  const names = ['a.size.test', 'b.size.test', 'c.size.test'];
  for (const name of names) await send('POST', '', { name });
  const fill = (name: string, query = '') =>
    send('POST', `/${name}/changes${query}`, { records: texts(10) });
  const answers = await Promise.all(names.map((name) => fill(name)));
  const filled = names.filter((_name, place) => answers[place].status === 200);
  expect(filled).toHaveLength(1);

  const other = names.find((name) => name !== filled[0]);
  for (const query of ['?dry_run=true', '']) {
    expect((await fill(other, query)).body).toMatchObject({
      code: 'limit_exceeded',
      detail: expect.stringContaining('TIDEMARK_MIB_PER_ORG'),
    });
  }
  await send('DELETE', `/${filled[0]}`);
  expect((await fill(other)).status).toBe(200);
});

test('an organisation that is past the limit keeps its zones, and can make changes that add nothing', async () => {
  const { id, send } = await addOrg();
  await send('POST', '', { name: 'over.test', records: texts(2) });
  const database = await openDatabase();
  await database.query('UPDATE org_sizes SET size_bytes = 5000000 WHERE org_id = $1', [id]);
  const put = async (name: string) =>
    (await send('PUT', `/over.test/records/${name}/TXT`, { content: ['a'] })).status;
  expect([await put('t0'), await put('new')]).toEqual([200, 422]);

  // As the upgrade from 0.1.0 leaves it.
  await database.query('UPDATE org_sizes SET allowed_bytes = 6250000 WHERE org_id = $1', [id]);
  expect(await put('new')).toBe(200);
});

test('a zone with an origin has a limit on its hosts', async () => {
  const { send } = await addOrg();
  const content = ['192.0.2.1'];
  const records = [...'abcd'].map((name) => ({ name, type: 'A', content }));
  const settings = { origin: 'https://origin.example.net' };
  await send('POST', '', { name: 'hosts.test', records });
  const refusal = {
    code: 'limit_exceeded',
    detail: expect.stringContaining('4 A, AAAA and CNAME'),
  };
  expect((await send('PATCH', '/hosts.test', { settings })).body).toMatchObject(refusal);
  expect((await send('POST', '/hosts.test/rollouts', { settings })).body).toMatchObject(refusal);

  await send('DELETE', '/hosts.test/records/d/A');
  expect((await send('PATCH', '/hosts.test', { settings })).status).toBe(200);
  expect((await send('PUT', '/hosts.test/records/d/A', { content })).body).toMatchObject(refusal);
  expect((await send('PUT', '/hosts.test/records/d/TXT', { content })).status).toBe(200);
});

test('only the operator creates a public suffix, or a zone with a name server of the fleet', async () => {
  const { org, send } = await addOrg();
  const { node } = await setScene(stack);
  await stack.request('POST', '/v1/edge/poll', {
    token: node.token,
    body: { applied: null, nameservers: ['ns1.dns.agents.test'] },
  });
  const create = (name: string) => send('POST', '?dry_run=true', { name });
  await eventually(async () => expect((await create('agents.test')).status).toBe(403));

  const suffixes = [
    'co.uk',
    'CO.UK.',
    'in-addr.arpa',
    'ip6.arpa',
    'github.io',
    'any.ck',
    '公司.cn',
  ];
  for (const name of [...suffixes, 'fleet.test', 'ns1.fleet.test', 'dns.agents.test']) {
    expect((await send('POST', '', { name })).body, name).toMatchObject({
      code: 'forbidden',
      detail: expect.stringMatching(/(public suffix|name server \S+), so only the operator/),
    });
  }
  for (const name of ['198.in-addr.arpa', '2.ip6.arpa'])
    expect((await create(name)).status).toBe(403);
  for (const name of ['shop.co.uk', '2.0.192.in-addr.arpa', 'www.fleet.test', 'myfleet.test']) {
    expect((await create(name)).status, name).toBe(200);
  }
  for (const name of ['co.uk', 'fleet.test']) {
    await stack.operator.call('createZone', { params: { org }, body: { name } });
  }
});

test('zones that an edge refuses by the thousand cost no other organisation its confirmation', async () => {
  const [bad, good] = [await addOrg(), await addOrg()];
  const pools = ['refusing'];
  const { token } = await stack.operator.call('createNode', {
    body: { name: 'refusing', pool: pools[0] },
  });
  for (let first = 0; first < 1001; first += 7) {
    const names = Array.from({ length: 7 }, (_, place) => `z${first + place}.bad.test`);
    await Promise.all(names.map((name) => bad.send('POST', '', { name, pools })));
  }
  await good.send('POST', '', { name: 'good.test', pools });
  const check = 'case "$2" in *.bad.test) echo no; exit 1;; esac';
  startFolderAgent(token, { check });

  const verdict = async ({ send }, zone: string) =>
    (await send('GET', `/${zone}/propagation`)).body;
  await good.send('PUT', '/good.test/records/@/TXT', { content: ['new'] });
  await eventually(async () =>
    expect(await verdict(good, 'good.test')).toMatchObject({ version: 2, propagated: true }),
  );
  for (const zone of ['z0.bad.test', 'z500.bad.test', 'z999.bad.test']) {
    expect((await verdict(bad, zone)).propagated, zone).toBe(false);
  }
});

test("only the operator reads the output of a reload that all of a node's zones share", async () => {
  const { send } = await addOrg();
  const { token } = await stack.operator.call('createNode', {
    body: { name: 'sharing', pool: 'sharing' },
  });
  await send('POST', '', { name: 'breaks.test', pools: ['sharing'] });
  const reload = 'if grep -rq BAD "$TIDEMARK_DIR"; then echo "near secret.example"; exit 1; fi';
  startFolderAgent(token, { reload });
  await send('PUT', '/breaks.test/records/@/TXT', { content: ['BAD'] });

  const fleet = () => stack.operator.call('getFleet', { query: { node: 'sharing' } });
  await eventually(async () => expect(JSON.stringify(await fleet())).toContain('secret.example'));
  const { body } = await send('GET', '/breaks.test/propagation');
  expect(body.nodes[0].rejection.reason).toContain("the node's operator can see why");
  expect(JSON.stringify([body, await send('GET', '')])).not.toContain('secret.example');
});

test("an organisation's exclusions are limited across its zones", async () => {
  const { send } = await addOrg();
  const settings = { waf_exclusions: [{ rule: 941100 }, { rule: 942100 }] };
  expect((await send('POST', '', { name: 'a.excluding.test', settings })).status).toBe(201);
  const second = () => send('POST', '', { name: 'b.excluding.test', settings });
  expect((await second()).body.detail).toContain('TIDEMARK_EXCLUSIONS_PER_ORG');
  await send('DELETE', '/a.excluding.test');
  expect((await second()).status).toBe(201);
});
