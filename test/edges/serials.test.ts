import { expect, onTestFinished, test } from 'vitest';
import { useFleet } from '../outside/scene.ts';
import { dumpPostgres } from '../support/dump.ts';
import { eventually } from '../support/processes.ts';

const { stack, joinEdge, zoneIn } = useFleet();

/** Enough to take the serial a minute past the clock. */
const BURST = 30;

async function burst(zone) {
  for (let count = 1; count <= BURST; count++) await zone.set(`www A 192.0.2.${count}`);
}

/** The first reading counts: once a version is propagated, every edge has the issued serial. */
async function oneSerial(zone, edges): Promise<number> {
  const { serial } = await zone.settle();
  const served = await Promise.all(edges.map((edge) => edge.serial(zone.name)));
  expect(served).toEqual(edges.map(() => serial));
  return serial;
}

test('three edges that joined at different times give one serial, which never falls', async () => {
  const zone = zoneIn('one');
  const edges = [await joinEdge('first', 'one')];
  await zone.create('www A 192.0.2.1');
  await burst(zone);
  edges.push(await joinEdge('second', 'one'));
  await zone.set('www A 198.51.100.1');
  const before = await oneSerial(zone, edges);
  expect(before).toBeGreaterThan(Date.now() / 1000);

  edges.push(await joinEdge('third', 'one'));
  expect(await oneSerial(zone, edges)).toBe(before);
  await stack().client.call('updateZone', {
    params: zone.params,
    body: { settings: { waf_level: 'low' } },
  });
  expect(await oneSerial(zone, edges)).toBe(before);

  const { zone_id } = await stack().client.call('deleteZone', { params: zone.params });
  await stack().client.waitForPropagation({ ...zone.params, zone: zone_id, timeoutMs: 60_000 });
  await zone.create('www A 192.0.2.1');
  expect(await oneSerial(zone, edges)).toBeGreaterThan(before);
});

test('a trial has a serial of its own, and both an abort and a commit go above it', async () => {
  const { client, org } = stack();
  const zone = zoneIn('tried');
  const edges = await Promise.all([joinEdge('tried-1', 'tried'), joinEdge('tried-2', 'tried')]);
  await zone.create('www A 192.0.2.1');

  for (const ending of ['abortRollout', 'promoteRollout'] as const) {
    const before = await oneSerial(zone, edges);
    const rollout = await zone.startRollout('www A 192.0.2.2');
    const during = await Promise.all(edges.map((edge) => edge.serial(zone.name)));
    expect(during.sort()).toEqual([before, before + 1]);

    await client.call(ending, rollout);
    await client.waitForRollout({ ...rollout.params, org, timeoutMs: 60_000 });
    expect(await eventually(() => oneSerial(zone, edges))).toBeGreaterThan(before + 1);
  }
});

test('after a restore, old and new edges meet at a serial above the ones that were lost', async () => {
  const zone = zoneIn('restored');
  const edges = [await joinEdge('witness', 'restored')];
  await zone.create('www A 198.51.100.1');
  const restore = await dumpPostgres(stack().databaseUrl, stack().dir);
  await burst(zone);
  const lost = await oneSerial(zone, edges);

  await restore();
  await eventually(async () => {
    expect(await edges[0].lookUp(`www.${zone.name}`)).toBe('198.51.100.1');
  });
  expect(await edges[0].serial(zone.name)).toBeGreaterThan(lost);
  edges.push(await joinEdge('newcomer', 'restored'));
  expect(await eventually(() => oneSerial(zone, edges))).toBeGreaterThan(lost);
});

test('a deleted zone that a restore brings back goes on from the serial that it last had', async () => {
  const zone = zoneIn('revived');
  const edge = await joinEdge('mourner', 'revived');
  await zone.create('www A 198.51.100.1');
  const restore = await dumpPostgres(stack().databaseUrl, stack().dir);
  await burst(zone);
  const lost = await oneSerial(zone, [edge]);
  const { zone_id } = await stack().client.call('deleteZone', { params: zone.params });
  await stack().client.waitForPropagation({
    ...zone.params,
    zone: zone_id,
    pool: 'revived',
    timeoutMs: 60_000,
  });

  await restore();
  await eventually(async () => expect(await edge.lookUp(`www.${zone.name}`)).toBe('198.51.100.1'));
  expect(await edge.serial(zone.name)).toBeGreaterThan(lost);
  expect(await eventually(() => oneSerial(zone, [edge]))).toBeGreaterThan(lost);
});

test("an import raises the serial above the file's, also when no record changes", async () => {
  const zone = zoneIn('imported');
  const edge = await joinEdge('importer', 'imported');
  await zone.create();
  const importFile = (serial: number, query = {}) =>
    stack().client.call('importZoneFile', {
      params: zone.params,
      query,
      body: `@ 60 SOA ns.example.net. me.example.net. ${serial} 1 1 1 1\nwww 60 A 192.0.2.1\n`,
    });

  expect(await importFile(2_027_010_201)).toMatchObject({ changed: true });
  const first = await oneSerial(zone, [edge]);
  expect(first).toBeGreaterThan(2_027_010_201);

  await importFile(2_028_010_201, { dry_run: true });
  await importFile(7);
  expect(await oneSerial(zone, [edge])).toBe(first);

  expect(await importFile(2_028_010_201)).toMatchObject({ changed: true });
  expect(await oneSerial(zone, [edge])).toBeGreaterThan(2_028_010_201);

  const { notices } = await importFile(4_294_967_295);
  expect(String(notices)).toContain('whose serial cannot be made higher');
});

test("the operator's name servers take the place of an agent's own, with a higher serial", async () => {
  const zone = zoneIn('named');
  const edge = await joinEdge('named', 'named');
  await zone.create('www A 192.0.2.1');
  await zone.settle();
  const own = await edge.resolver().resolveSoa(zone.name);

  async function restartWith(env) {
    await stack().services.config.stop();
    await stack().services.config.start(undefined, env);
  }
  await restartWith({
    TIDEMARK_NAMESERVERS: 'b.ns.example.net, A.ns.example.net.',
    TIDEMARK_HOSTMASTER: 'dns.team@example.net',
  });
  onTestFinished(() => restartWith({}));
  await eventually(async () => {
    expect(await edge.resolver().resolveSoa(zone.name)).toMatchObject({
      nsname: 'b.ns.example.net',
      hostmaster: 'dns\\.team.example.net',
    });
  });
  const names = await edge.resolver().resolveNs(zone.name);
  expect(names.sort()).toEqual(['a.ns.example.net', 'b.ns.example.net']);
  expect(await oneSerial(zone, [edge])).toBeGreaterThan(own.serial);
  expect((await zone.propagation()).version).toBe(2);

  const body = { records: [{ name: '@', type: 'NS' }] };
  const { records } = await stack().client.call('lookUp', { params: zone.params, body });
  expect(records[0].answer.content).toEqual(['b.ns.example.net.', 'a.ns.example.net.']);

  await zone.set('@ NS own.example.org.');
  await zone.settle();
  expect(await edge.resolver().resolveNs(zone.name)).toEqual(['own.example.org']);
});

test('a node cannot raise the serial of a zone in another pool', async () => {
  const zone = zoneIn('own');
  const issue = (pool) => stack().operator.call('createNode', { body: { name: pool, pool } });
  const [, { token }] = [await issue('own'), await issue('foreign')];
  const { zone_id } = await zone.create();
  const body = { zones: [{ zone_id, serial: 2_000_000_000 }] };
  const answer = await stack().request('POST', '/v1/serials', { token, body });
  expect(answer.body).toEqual({ raised: 0 });
});
