import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { startProxy } from './proxy.ts';

/** A proxy in front of a server that echoes. */
async function setUp() {
  const server = createServer((socket) => socket.on('error', () => {}).pipe(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = await startProxy(`tcp://127.0.0.1:${(server.address() as AddressInfo).port}`);
  onTestFinished(() => {
    proxy.close();
    server.close();
  });

  function open(text: string) {
    const socket = connect(Number(new URL(proxy.url).port), '127.0.0.1').on('error', () => {});
    const client = { socket, received: '' };
    socket.on('data', (bytes) => {
      client.received += bytes;
    });
    socket.write(text);
    return client;
  }
  return { proxy, open };
}

const patiently = { timeout: 60_000 };

test('a cut drops open connections and new ones, until it heals', async () => {
  const { proxy, open } = await setUp();
  const before = open('one');
  await expect.poll(() => before.received, patiently).toBe('one');

  proxy.cut();
  const during = open('two');
  await expect.poll(() => before.socket.closed && during.socket.closed, patiently).toBe(true);
  expect(during.received).toBe('');

  proxy.heal();
  const after = open('three');
  await expect.poll(() => after.received, patiently).toBe('three');
});

test('a stall holds bytes back, and delivers them in order when it heals', async () => {
  const [{ proxy, open }, other] = [await setUp(), await setUp()];
  proxy.stall();
  const client = open('one ');
  client.socket.write('two');
  // The same trip through a proxy that is not stalled has had time to finish.
  const control = other.open('control');
  await expect.poll(() => control.received, patiently).toBe('control');
  expect(client.received).toBe('');

  proxy.heal();
  await expect.poll(() => client.received, patiently).toBe('one two');
});
