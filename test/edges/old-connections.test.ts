import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect as connectHttp2 } from 'node:http2';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { connect as connectTls } from 'node:tls';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { sceneOn } from '../certificates/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startOrigin } from './real-edge.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const { startNode, createSite, ctl } = sceneOn(() => stack);

async function createSecureSite(name: string, pool: string, origin: string) {
  const { params } = await createSite(name, pool, origin, ['*']);
  const issued = await issueCertificate(name, { names: [name, `*.${name}`] });
  const body = { certificate: issued.certificatePem, key: issued.keyPem };
  await stack.client.call('uploadCertificate', { params, body });
  expect((await ctl(`zones wait ${name}`)).code).toBe(0);
}

test('a connection from before a change never gets the old configuration after it', async () => {
  const edge = await startNode('mad-1', 'web', ({ tlsNginx }) => ({ nginx: tlsNginx }));
  const origin = await startOrigin();
  const names = ['moved', 'deleted', 'parent', 'same'].map((label) => `${label}.example`);
  for (const name of names) await createSecureSite(name, 'web', `${origin}/old`);

  async function open(port: number) {
    const socket = connect(port, '127.0.0.1').on('error', () => {});
    onTestFinished(() => void socket.destroy());
    await once(socket, 'connect');
    return socket;
  }
  const hosts = ['moved.example', 'deleted.example', 'shop.parent.example', 'same.example'];
  const early = await Promise.all(
    hosts.map(async (host) => ({
      host,
      plain: await open(edge.httpPort),
      secure: await open(edge.httpsPort),
    })),
  );
  // It is answered only once those before it have been accepted.
  await edge.fetch('same.example');

  const { client, org } = stack;
  const settings = { origin: `${origin}/new` };
  await client.call('updateZone', { params: { org, zone: names[0] }, body: { settings } });
  await client.call('deleteZone', { params: { org, zone: names[1] }, body: {} });
  await createSite(hosts[2], 'web', `${origin}/child`);

  const answers = [];
  for (const { host, plain, secure } of early) {
    plain.write(`GET / HTTP/1.0\r\nHost: ${host}\r\n\r\n`);
    const options = { socket: secure, servername: host, ALPNProtocols: ['h2'] };
    const createConnection = () => connectTls({ ...options, rejectUnauthorized: false });
    const session = connectHttp2(`https://${host}`, { createConnection }).on('error', () => {});
    const [headers] = await once(session.request({ ':path': '/' }), 'response').catch(() => [{}]);
    session.destroy();
    answers.push([Number((await text(plain)).split(' ')[1]), headers[':status']]);
  }
  // The deleted zone's key is gone, so its handshake fails.
  expect(answers).toEqual([
    [421, 421],
    [421, undefined],
    [421, 421],
    [200, 200],
  ]);

  expect((await ctl(`zones set moved.example origin=${origin}/old --yes --wait`)).code).toBe(0);
  expect((await edge.fetch('moved.example')).body).toBe('moved.example /old/');
});

test('force_https does not loop behind a trusted proxy that ends TLS', async () => {
  const edge = await startNode('nyc-1', 'balanced', ({ tlsNginx }) => ({
    nginx: { ...tlsNginx, trusted_proxies: '127.0.0.0/8' },
  }));
  await createSecureSite('balanced.example', 'balanced', await startOrigin());
  expect((await ctl('zones set balanced.example force_https=true --yes --wait')).code).toBe(0);
  const statusFor = async (scheme: string) =>
    (await edge.fetch('balanced.example', '/', undefined, { 'x-forwarded-proto': scheme })).status;
  expect([await statusFor('https'), await statusFor('http')]).toEqual([200, 308]);
});

test('workers that nothing can retire, like those of release 0.2.0, are ended at a takeover', async () => {
  const edge = await startNode('fra-1', 'taken', ({ nginx }) => ({ nginx }));
  const origin = await startOrigin();
  await createSite('taken.example', 'taken', `${origin}/old`);
  const socket = connect(edge.httpPort, '127.0.0.1').on('error', () => {});
  await edge.fetch('taken.example');
  await edge.agent.detach();
  rmSync(join(edge.state, 'nginx/retired'), { recursive: true });

  edge.start();
  expect((await ctl(`zones set taken.example origin=${origin}/new --yes --wait`)).code).toBe(0);
  socket.write('GET / HTTP/1.0\r\nHost: taken.example\r\n\r\n');
  expect(await text(socket).catch(() => '')).toBe('');
});
