import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  request,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startForTest } from '../agent/folder-node.ts';
import { ScriptedGateway, zone } from '../agent/scripted-gateway.ts';
import { eventually } from '../support/processes.ts';
import { realEdge, site, withAddress } from './real-edge.ts';

const LARGE = { maxHeaderSize: 100_000 };

/** An edge at the default WAF level in front of an origin, whose name has two addresses. */
async function setUp(onRequest: RequestListener, nginx = {}) {
  const [edge, gateway] = [await realEdge(), await ScriptedGateway.start()];
  const origin = createServer(LARGE, onRequest);
  await once(origin.listen(0, '127.0.0.1'), 'listening');
  const { port } = origin.address() as AddressInfo;
  const second = createServer(LARGE, onRequest);
  await once(second.listen(port, '127.0.0.2'), 'listening');
  onTestFinished(() => {
    for (const server of [origin, second]) server.close().closeAllConnections();
  });

  const include_file = join(edge.root, 'own.conf');
  writeFileSync(include_file, 'proxy_set_header X-Edge mad-1;');
  const own = { ...edge.nginx, allow_origins: '127.0.0.0/30', include_file, workers: 1, ...nginx };
  startForTest({ url: gateway.url, token: 't', ...edge.settings, nginx: own });
  const records = [{ name: '@', type: 'A', ttl: 60, content: ['127.0.0.1', '127.0.0.2'] }];
  const originZone = zone('origin.example', { records });
  const proxied = site('a.example', `http://origin.example:${port}`, 'medium');
  await gateway.confirmed([originZone]);
  await gateway.confirmed([originZone, proxied]);

  function open(path: string, headers = {}) {
    const all = { host: 'a.example', accept: '*/*', 'user-agent': 'test', ...headers };
    return request({
      host: '127.0.0.1',
      port: edge.httpPort,
      path,
      headers: all,
      agent: false,
      ...LARGE,
    }).end();
  }
  const get = async (path: string, headers = {}): Promise<IncomingMessage> =>
    (await once(open(path, headers), 'response'))[0];

  let other = site('b.example', `http://127.0.0.1:${port}`);
  function addHostElsewhere() {
    other = withAddress(other, '192.0.2.1', `host-${other.version}`);
    return gateway.confirmed([originZone, proxied, other]);
  }
  return { origins: [origin, second], open, get, addHostElsewhere };
}

test('headers reach the origin and come back, over connections that are kept', async () => {
  const cookies = ['a', 'b'].map((name) => `${name}=${'x'.repeat(2500)}`);
  const sockets = new Set();
  const { get } = await setUp((incoming, response) => {
    sockets.add(incoming.socket);
    response.setHeader('set-cookie', cookies).end(JSON.stringify(incoming.headers));
  });

  const sent = { cookie: `big=${'y'.repeat(12_000)}`, x_api_key: 'k' };
  const tricks = { x_forwarded_for: '192.0.2.1', upgrade: 'h2c', connection: 'upgrade' };
  const response = await get('/', { ...sent, ...tricks, 'cdn-loop': 'other-cdn' });
  expect(response.headers['set-cookie']).toEqual(cookies);
  const seen = await json(response);
  expect(seen).toMatchObject({ ...sent, 'cdn-loop': 'other-cdn, tidemark', 'x-edge': 'mad-1' });
  for (const name of Object.keys(tricks)) expect(seen).not.toHaveProperty(name);

  for (let count = 0; count < 20; count++) await json(await get('/'));
  expect(sockets.size).toBeLessThan(10);
});

const CLAIMS = {
  'x-forwarded-for': '203.0.113.9, 198.51.100.7, 127.0.0.3',
  'x-forwarded-host': 'evil.example',
  'x-forwarded-proto': 'http, https',
  'x-real-ip': '203.0.113.9',
  forwarded: 'for=203.0.113.9;proto=https',
  'true-client-ip': '203.0.113.9',
  'x-forwarded-port': '1',
  'x-original-url': '/admin',
  x_real_ip: '203.0.113.9',
  'x-forwarded_host': 'evil.example',
};

test.each([
  ['a visitor', undefined, '127.0.0.1', 'http'],
  ['a trusted proxy', ['127.0.0.1', '127.0.0.2/31'], '198.51.100.7', 'https'],
])(
  'the origin is told what the edge believes of %s',
  async (_who, trusted_proxies, address, scheme) => {
    const { get } = await setUp(
      (incoming, response) => response.end(JSON.stringify(incoming.headers)),
      {
        ...(trusted_proxies && { trusted_proxies }),
      },
    );
    const seen = Object.entries(await json(await get('/', CLAIMS)));
    expect(Object.fromEntries(seen.filter(([name]) => name in CLAIMS))).toEqual({
      'x-forwarded-for': address,
      'x-forwarded-host': 'a.example',
      'x-forwarded-proto': scheme,
      'x-real-ip': address,
      forwarded: `for=${address};host="a.example";proto=${scheme}`,
    });
  },
);

test('a request that the origin drops fails no other', async () => {
  const { get } = await setUp((incoming, response) => {
    if (incoming.url === '/drop') incoming.socket.destroy();
    else response.end();
  });
  const statuses = [];
  for (const path of ['/drop', '/', '/']) statuses.push((await get(path)).resume().statusCode);
  expect(statuses).toEqual([502, 200, 200]);
});

test("a WebSocket and an event stream outlive other zones' changes, up to a bound", async () => {
  const streams: ServerResponse[] = [];
  const { origins, open, get, addHostElsewhere } = await setUp(
    (_incoming, response) => {
      streams.push(response.writeHead(200, { 'content-type': 'text/event-stream' }));
      response.write('data: first\n\n');
    },
    { max_old_workers: 2 },
  );
  for (const origin of origins) {
    origin.on('upgrade', (_incoming, socket) => {
      socket.write(
        'HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n',
      );
      socket.on('error', () => {}).pipe(socket);
    });
  }
  const upgrading = open('/chat', { upgrade: 'WebSocket', connection: 'keep-alive, Upgrade' });
  const [, socket] = await once(upgrading, 'upgrade');
  onTestFinished(() => void socket.destroy());

  // Each stream keeps the worker of one configuration alive.
  const received: string[] = [];
  async function openStreamAndChange() {
    const place = received.push('') - 1;
    const response = (await get('/events')).on('error', () => {});
    response.on('data', (chunk) => (received[place] += chunk));
    await addHostElsewhere();
  }
  await openStreamAndChange();
  await openStreamAndChange();
  socket.write('hello');
  expect(String(await once(socket, 'data'))).toBe('hello');
  streams[0].write('data: second\n\n');
  await eventually(() => expect(received[0]).toBe('data: first\n\ndata: second\n\n'));

  const closed = once(socket.resume(), 'close');
  await openStreamAndChange();
  await closed;
  streams[1].write('data: still here\n\n');
  await eventually(() => expect(received[1]).toContain('still here'));
});

test('1,500 slow requests at once are all answered, through a change', async () => {
  const waiting: ServerResponse[] = [];
  const { get, addHostElsewhere } = await setUp((_incoming, response) => waiting.push(response));
  const responses = [];
  for (let batch = 1; batch <= 5; batch++) {
    responses.push(...Array.from({ length: 300 }, () => get('/slow')));
    await eventually(() => expect(waiting).toHaveLength(300 * batch));
  }
  await addHostElsewhere();
  for (const response of waiting) response.end();
  const statuses = (await Promise.all(responses)).map((response) => response.resume().statusCode);
  expect(new Set(statuses)).toEqual(new Set([200]));
});
