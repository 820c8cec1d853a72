import { expect, test } from 'vitest';
import { dumpPostgres } from '../support/dump.ts';
import { eventually } from '../support/processes.ts';
import { useFleet } from './scene.ts';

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

test('a node cannot raise the serial of a zone in another pool', async () => {
  const zone = zoneIn('own');
  const issue = (pool) => stack().operator.call('createNode', { body: { name: pool, pool } });
  const [, { token }] = [await issue('own'), await issue('foreign')];
  const { zone_id } = await zone.create();
  const body = { zones: [{ zone_id, serial: 2_000_000_000 }] };
  const answer = await stack().request('POST', '/v1/serials', { token, body });
  expect(answer.body).toEqual({ raised: 0 });
});
