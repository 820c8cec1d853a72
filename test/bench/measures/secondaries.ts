import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tsigKey } from '@tidemark/dns-transport';
import { findPrograms, freePort } from '@tidemark/embedded';
import { dnsClient } from '../../dns-updates/client.ts';
import { edgeClients } from '../../edges/real-edge.ts';
import { preparePrimary } from '../../interop/primary.ts';
import { startStockServer } from '../../interop/stock-servers.ts';
import { Daemons } from '../../operations/support/daemons.ts';
import type { Stack } from '../../support/stack.ts';
import { zoneName } from '../seed.ts';
import { hostRecords } from '../systems/neighbour.ts';
import { startTidemark } from '../systems/tidemark.ts';
import { type Finding, formatMb, formatMs, memoryBytes, ratioOf, Scope, timeMs } from '../tools.ts';

const ZONE = 'change.test';
const FIRST_ZONE = '@ 60 SOA ns. host. 1 3600 600 86400 60\n@ 60 NS ns.\nwww 60 A 192.0.2.0\n';
const BIND_SAMPLES = 5;
const BIND_NOTIFY_DELAY_MS = 5000;
const WARM_UP = 5;
const SAMPLES = 30;
/** Changes come at odd times, so that they fall into step with no server's timers. */
const LONGEST_PAUSE_MS = 1000;
const GIVE_UP_MS = 900_000;

function daemonsIn(scope: Scope): Daemons {
  const daemons = new Daemons();
  scope.defer(() => daemons.stop());
  return daemons;
}

async function until(everyMs: number, holds: () => Promise<boolean>): Promise<void> {
  const deadline = AbortSignal.timeout(GIVE_UP_MS);
  while (!(await holds())) await sleep(everyMs, undefined, { signal: deadline });
}

async function untilServed(ports: number[], name: string, address: string): Promise<void> {
  for (const port of ports) {
    await until(2, async () => (await edgeClients(port, 0).lookUp(name)) === address);
  }
}

function untilSynced(stack: Stack, pool: string, count: number): Promise<void> {
  return until(1000, async () => {
    const { nodes } = await stack.operator.call('getFleet', {});
    const own = nodes.filter(({ name }) => name.startsWith(`${pool}-`));
    return own.filter(({ status }) => status === 'synced').length === count;
  });
}

/** Knot as the primary of three Knots, with default timers. It is changed by a DNS update. */
async function startKnotPrimary(daemons: Daemons) {
  const secret = randomBytes(32).toString('base64');
  const [port, ...ports] = [await freePort(), await freePort(), await freePort(), await freePort()];
  const shared = (remotes: number[]) => `key:
  - id: k
    algorithm: hmac-sha256
    secret: ${secret}
remote:
${remotes.map((each) => `  - id: r${each}\n    address: 127.0.0.1@${each}\n    key: k\n`).join('')}acl:
  - id: k
    key: k
    action: [notify, transfer, update]
zone:
  - domain: ${ZONE}
    acl: k
`;
  const file = join(await daemons.folder(), 'zone');
  writeFileSync(file, FIRST_ZONE);
  const notify = ports.map((each) => `r${each}`).join(', ');
  const own = `    file: ${file}\n    notify: [${notify}]\n`;
  await startStockServer(daemons, 'knot', shared(ports) + own, port);
  for (const each of ports) {
    await startStockServer(daemons, 'knot', `${shared([port])}    master: r${port}\n`, each);
  }
  await untilServed(ports, `www.${ZONE}`, '192.0.2.0');
  return { ports, client: dnsClient(port, tsigKey('k', 'hmac-sha256', secret)) };
}

/** The same with BIND. It waits `notify-delay`, 5 s by default, between one zone's notifications. */
async function startBindPrimary(daemons: Daemons) {
  const secret = randomBytes(32).toString('base64');
  const [port, ...ports] = [await freePort(), await freePort(), await freePort(), await freePort()];
  const config = (zone: string) =>
    `options { };\nkey k { algorithm hmac-sha256; secret "${secret}"; };\nzone ${ZONE} { ${zone} };\n`;
  const file = join(await daemons.folder(), 'zone');
  writeFileSync(file, FIRST_ZONE);
  const notified = ports.map((each) => `127.0.0.1 port ${each} key k;`).join(' ');
  const primary = `type primary; file "${file}"; notify explicit; also-notify { ${notified} };
    allow-update { key k; }; allow-transfer { key k; };`;
  await startStockServer(daemons, 'bind', config(primary), port);
  const secondary = `type secondary; primaries { 127.0.0.1 port ${port} key k; };`;
  for (const each of ports) await startStockServer(daemons, 'bind', config(secondary), each);
  await untilServed(ports, `www.${ZONE}`, '192.0.2.0');
  return { ports, client: dnsClient(port, tsigKey('k', 'hmac-sha256', secret)) };
}

async function measureChange(scope: Scope): Promise<Finding[]> {
  const { stack } = await startTidemark(scope, { nodes: 1, zones: 1 });
  const daemons = daemonsIn(scope);
  const knot = await startKnotPrimary(daemons);
  const primary = await preparePrimary(stack, daemons, 'knots', ['knot', 'knot', 'knot']);
  const ports = primary.servers.map(({ port }) => port);
  primary.startAgent();
  await untilSynced(stack, 'knots', ports.length);

  async function create(name: string, count: number): Promise<void> {
    const body = { name, pools: ['knots'], records: hostRecords(count) };
    await stack.client.call('createZone', { params: { org: stack.org }, body });
    await untilServed(ports, `host-0.${name}`, '192.0.2.1');
  }
  async function change(zone: string, address: string): Promise<void> {
    const params = { org: stack.org, zone, name: 'host-0', type: 'A' };
    await stack.client.call('putRecordSet', { params, body: { content: [address] } });
    await untilServed(ports, `host-0.${zone}`, address);
  }
  async function changeOn(peer: typeof knot, address: string): Promise<void> {
    await peer.client.update(ZONE, '-www A', `+www A ${address}`);
    await untilServed(peer.ports, `www.${ZONE}`, address);
  }

  await create(ZONE, 1);
  await create('large.test', 50_000);
  const [ours, large, theirs] = [[], [], []];
  for (let round = 0; round < WARM_UP + SAMPLES; round++) {
    const address = `198.51.100.${round}`;
    await sleep(Math.random() * LONGEST_PAUSE_MS);
    ours.push(await timeMs(() => change(ZONE, address)));
    theirs.push(await timeMs(() => changeOn(knot, address)));
    large.push(await timeMs(() => change('large.test', address)));
  }

  const bind = await startBindPrimary(daemons);
  const [afterQuiet, afterAnother] = [[], []];
  for (let round = 0; round < BIND_SAMPLES; round++) {
    await sleep(BIND_NOTIFY_DELAY_MS + Math.random() * LONGEST_PAUSE_MS);
    afterQuiet.push(await timeMs(() => changeOn(bind, `198.51.100.${round}`)));
    afterAnother.push(await timeMs(() => changeOn(bind, `203.0.113.${round}`)));
  }

  const logged = primary.servers[0]
    .log()
    .matchAll(/\[large\.test\.\] IXFR, .*finished.* (\d+) bytes/g);
  const sizes = [...logged].map(([, bytes]) => Number(bytes));
  const warm = (samples: number[]): number[] => samples.slice(WARM_UP);
  return [
    ratioOf(
      'A change on three Knot secondaries, against a Knot primary',
      warm(ours),
      warm(theirs),
      0.5,
    ),
    ratioOf('… against BIND with three of its own, after a quiet spell', warm(ours), afterQuiet),
    ratioOf('… and straight after another change', warm(ours), afterAnother),
    ratioOf('… in a zone of 50,000, against one record', warm(large), warm(ours)),
    {
      measure: '… its IXFR',
      result: `${sizes.length} of ${large.length} changes, in at most ${Math.max(...sizes)} bytes by Knot's log`,
      target: 'all, each under 1 KB',
      met: sizes.length === large.length && Math.max(...sizes) < 1000,
    },
  ];
}

async function measureMemory(scope: Scope): Promise<Finding[]> {
  const [zones, secondaries] = [10_000, 10];
  const { stack } = await startTidemark(scope, { nodes: 1, zones });
  const kinds = Array(secondaries).fill('knot');
  const primary = await preparePrimary(stack, daemonsIn(scope), 'default', kinds);
  const agent = primary.startAgent();
  const startMs = await timeMs(() => untilSynced(stack, 'default', secondaries));
  const ports = primary.servers.map(({ port }) => port);
  await untilServed(ports, `www.${zoneName(zones - 1)}`, '192.0.2.1');
  const peak = await memoryBytes(agent.child.pid, 'VmHWM');
  return [
    {
      measure: 'One agent with 10,000 zones on 10 Knot secondaries',
      result: `${formatMb(peak)} at its peak; all confirmed after ${formatMs(startMs)}`,
      target: '< 1 GB',
      met: peak < 1e9,
    },
  ];
}

export async function measureSecondaries(): Promise<Finding[]> {
  await findPrograms(['knotd']);
  return [...(await Scope.run(measureChange)), ...(await Scope.run(measureMemory))];
}
