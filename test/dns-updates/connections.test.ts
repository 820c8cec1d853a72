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
