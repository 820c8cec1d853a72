import { once } from 'node:events';
import { connect } from 'node:net';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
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
