import { copyFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findPrograms } from '@tidemark/embedded';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startForTest, temporaryFolder } from '../agent/folder-node.ts';
import { edited, ScriptedGateway, zone } from '../agent/scripted-gateway.ts';
import { realEdge, withAddress } from './real-edge.ts';

const [a, b] = [zone('a.example'), zone('b.example')];

async function startNsd() {
  const [edge, gateway] = [await realEdge(), await ScriptedGateway.start()];
  const { state, nsd } = edge;
  const authority = { nameservers: ['NS1.example.net.'], hostmaster: 'dns.team@example.net' };
  const options = {
    url: gateway.url,
    token: 't',
    state,
    nsd,
    audit_interval: '100ms',
    ...authority,
  };
  return { edge, gateway, options, agent: startForTest(options) };
}

test('at the instant of each confirmation, every query gets the new data', async () => {
  const { edge, gateway } = await startNsd();
  let current = a;
  let lastSerial = 0;
  for (let change = 2; change < 12; change += 1) {
    current = withAddress(current, `192.0.2.${change}`);
    expect((await gateway.confirmed([current])).rejected).toEqual([]);
    const answers = await Promise.all(
      Array.from({ length: 8 }, () => edge.lookUp('www.a.example')),
    );
    expect(answers).toEqual(Array(8).fill(`192.0.2.${change}`));
    expect(await edge.serial(a.name)).toBeGreaterThan(lastSerial);
    lastSerial = await edge.serial(a.name);
  }
  expect(await edge.resolver().resolveNs(a.name)).toEqual(['ns1.example.net']);
  expect((await edge.resolver().resolveSoa(a.name)).hostmaster).toBe('dns\\.team.example.net');

  await gateway.confirmed([]);
  expect(await edge.lookUp('www.a.example')).toBe('EREFUSED');
});

test('the serial follows the content, through a restore and a restart', async () => {
  const { edge, gateway, agent, options } = await startNsd();
  await gateway.confirmed([withAddress(a, '192.0.2.2'), b]);
  const [serialOfA, serialOfB] = [await edge.serial(a.name), await edge.serial(b.name)];

  await agent.stop();
  expect(gateway.polls.at(-1)).toMatchObject({ applied: null });
  const cursor = gateway.restore([withAddress(a, '192.0.2.3'), { ...b, version: 7 }]);
  startForTest(options);
  await gateway.next((poll) => poll.applied === cursor);
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.3');
  expect(await edge.serial(a.name)).toBeGreaterThan(serialOfA);
  expect(await edge.serial(b.name)).toBe(serialOfB);
});

test("a zone that NSD refuses keeps its answers, and is reported in NSD's words", async () => {
  const { edge, gateway } = await startNsd();
  await gateway.confirmed([a, b]);
  const alias = { name: 'www', type: 'CNAME', ttl: 300, content: ['b.example.'] };
  const broken = { ...a, version: 2, records: [...a.records, alias] };

  const { rejected } = await gateway.confirmed([broken, withAddress(b, '192.0.2.9')]);
  expect(rejected).toMatchObject([{ zone_id: a.zone_id, serving_version: 1 }]);
  expect(rejected?.[0]?.reason).toContain('CNAME and other data');
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.1');
  expect(await edge.lookUp('www.b.example')).toBe('192.0.2.9');
});

test('a hand edit is disclaimed and undone', async () => {
  const { edge, gateway } = await startNsd();
  await gateway.confirmed([a]);
  const path = join(edge.state, 'nsd', 'zones', a.name);
  writeFileSync(path, readFileSync(path, 'utf8').replace('192.0.2.1', '192.0.2.66'));

  await gateway.next((poll) => poll.rejected?.[0]?.serving_version === null);
  await gateway.next((poll) => poll.applied && poll.rejected?.length === 0);
  expect(readFileSync(path, 'utf8')).not.toContain('192.0.2.66');
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.1');
});

test("tenants' text adds no directive and leaves no folder", async () => {
  const { edge, gateway } = await startNsd();
  const text = 'a"\n$INCLUDE other.zone\n; (\\';
  const record = { name: 'www', type: 'A', ttl: 300, content: ['192.0.2.1'] };
  const hostile = [
    zone('../escaped.example'),
    zone('c.example tidemark\nd.example'),
    zone('-h.example'),
    zone('f.example', { records: [{ ...record, content: ['192.0.2.1\n$INCLUDE other.zone'] }] }),
    zone('g.example', { records: [{ ...record, type: 'A 192.0.2.1\nx A' }] }),
  ];

  const escapable = edited(a, text);
  escapable.records.push({ ...record, name: '$INCLUDE other.zone\nwww' });
  const { rejected } = await gateway.confirmed([escapable, ...hostile]);
  expect(rejected?.map(({ zone_id }) => zone_id)).toEqual(hostile.map(({ zone_id }) => zone_id));
  expect(await edge.resolver().resolveTxt(a.name)).toEqual([[text]]);
  expect(readFileSync(join(edge.state, 'nsd', 'zones', a.name), 'utf8')).not.toMatch(/^\$/m);
  expect(readdirSync(join(edge.state, 'nsd', 'zones'))).toEqual([a.name]);
  expect(readdirSync(edge.root, { recursive: true }).join()).not.toContain('escaped');
});

test("changes are confirmed after a package upgrade has replaced NSD's program", async () => {
  const { nsd } = await findPrograms(['nsd']);
  const folder = temporaryFolder();
  const program = join(folder, 'nsd');
  copyFileSync(nsd.path, program);
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  vi.stubEnv('LD_LIBRARY_PATH', nsd.env.LD_LIBRARY_PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { edge, gateway } = await startNsd();
  await gateway.confirmed([a]);

  copyFileSync(nsd.path, `${program}.new`);
  renameSync(`${program}.new`, program);
  expect((await gateway.confirmed([withAddress(a, '192.0.2.9')])).rejected).toEqual([]);
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.9');
});
