import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { withoutWildcards } from '../../packages/agent/src/edges/nsd/addresses.ts';
import { probeUdp } from '../../packages/agent/src/edges/nsd/udp-probe.ts';

async function bound(host: string) {
  const socket = createSocket('udp4');
  await once(socket.bind(0, host), 'listening');
  onTestFinished(() => void socket.close());
  return socket;
}

test('a supervised NSD is given each address in place of a wildcard', () => {
  const hosts = withoutWildcards([{ host: '0.0.0.0', port: 53 }]).map(({ host }) => host);
  expect(hosts).toContain('127.0.0.1');
  expect(hosts).not.toContain('0.0.0.0');
});

test('an answer over UDP counts only from the address that was asked', async () => {
  const [asked, main] = [await bound('127.0.0.2'), await bound('127.0.0.1')];
  let answering = asked;
  asked.on('message', (query, { address, port }) => answering.send(query, port, address));
  const listen = [{ host: '127.0.0.2', port: asked.address().port }];
  await probeUdp(listen);

  // As a server on a wildcard socket does.
  answering = main;
  await expect(probeUdp(listen)).rejects.toThrow('from another address');
});
