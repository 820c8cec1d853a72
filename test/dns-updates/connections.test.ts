import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect } from 'node:net';
import { LIMITS } from '@tidemark/contracts';
import { DnsServer } from '@tidemark/dns-transport';
import { freePort } from '@tidemark/embedded';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { dnsClient } from './client.ts';

test('idle connections make way for a newcomer, and are closed in the end', async () => {
  const [host, port] = ['127.0.0.1', await freePort()];
  async function* echo(bytes: Uint8Array) {
    yield bytes;
  }
  const server = await DnsServer.listen({ host, port }, echo, console.error);
  onTestFinished(() => server.close());
  const idle = [];
  for (let place = 0; place < LIMITS.dnsConnections; place++) {
    const localAddress = `127.0.1.${1 + (place % 20)}`;
    idle.push(connect({ host, port, localAddress }).resume());
    await once(idle.at(-1), 'connect');
  }
  const stillOpen = () => idle.filter(({ destroyed }) => !destroyed);

  expect(await dnsClient(port).sendBytes(Buffer.from('hello'))).toEqual(Buffer.from('hello'));
  await eventually(() => expect(stillOpen()).toHaveLength(idle.length - 1));
  await eventually(() => expect(stillOpen()).toEqual([]));
});

test('a datagram past the limit of open ones is dropped, until one of them ends', async () => {
  const [host, port] = ['127.0.0.1', await freePort()];
  const open = [];
  const seen = [];
  async function* hold(bytes: Uint8Array, { transport }) {
    seen.push(`${bytes}`);
    if (transport === 'udp') await new Promise((end) => open.push(end));
    yield bytes;
  }
  const server = await DnsServer.listen({ host, port }, hold, console.error);
  const socket = createSocket('udp4');
  onTestFinished(() => server.close().then(() => void socket.close()));
  const send = (text: string) => new Promise((sent) => socket.send(text, port, host, sent));
  // One at a time, or the socket's buffer would drop some.
  while (open.length < LIMITS.dnsOpenDatagrams) {
    await send('held');
    await new Promise(setImmediate);
  }
  await send('dropped');
  await dnsClient(port).sendBytes(Buffer.from('over TCP'));
  open[0]();
  await once(socket, 'message');
  await send('taken');
  await eventually(() =>
    expect(seen.slice(LIMITS.dnsOpenDatagrams)).toEqual(['over TCP', 'taken']),
  );
});
