import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { dumpPostgres } from '../support/dump.ts';
import { eventually } from '../support/processes.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { useStack } from './scene.ts';

const scene = useStack();
const naming = (...names: string[]) => ({ bundles: names.map((name) => `acme/${name}`) });
const rowsOf = ({ nodes }) => nodes.map(({ name, status }) => `${name} ${status}`);
const namesIn = (node: ScriptedNode) => [...node.zones.values()].map(({ name }) => name);

async function sync(node: ScriptedNode, declared = {}) {
  const pages = await node.fetch(declared);
  await node.poll(declared);
  return pages;
}

test('only nodes that name a bundle are sent it and are in its verdict', async () => {
  const [lb, dns] = await Promise.all(
    ['lb', 'dns'].map((name) => ScriptedNode.create(scene.stack, name, 'one')),
  );
  await sync(dns);
  const bundle = await scene.bundle('one', ['one'], { a: 'first' });
  expect(await bundle.verdict()).toMatchObject({ outcome: 'no_nodes', nodes: [] });

  await lb.fetch(naming('one'));
  expect(rowsOf(await bundle.verdict())).toEqual(['lb pending']);
  await lb.poll(naming('one'));
  expect(await bundle.verdict()).toMatchObject({ outcome: 'done', summary: { serving: 1 } });
  expect(namesIn(lb)).toEqual(['acme/one']);
  const pages = await dns.fetch({ wait: 30 });
  expect(pages).toMatchObject([{ zones: [], removed: [] }]);

  // A pool's nodes share their pages.
  await bundle.change({ b: 'second' });
  const [page] = await lb.fetch({ ...naming('one'), wait: 30 });
  expect(page.zones[0].records.map(({ data }) => atob(data))).toEqual(['first', 'second']);
  await dns.fetch({ wait: 30 });
  expect(namesIn(dns)).toEqual([]);
});

test('a delta has only the changed files', async () => {
  const node = await ScriptedNode.create(scene.stack, 'deltas', 'deltas');
  const declared = { ...naming('deltas'), capabilities: ['deltas'] };
  const bundle = await scene.bundle('deltas', ['deltas'], { a: '1', b: '2', c: '3' });
  await sync(node, declared);
  await bundle.change({ a: 'new', b: null });
  const [page] = await node.fetch({ ...declared, wait: 30 });
  expect(page.deltas).toMatchObject([
    { changed: [{ name: 'a', data: btoa('new') }], deleted: [{ name: 'b' }] },
  ]);
});

test('a cursor from before a node named the bundle does not confirm it', async () => {
  const node = await ScriptedNode.create(scene.stack, 'late', 'late');
  const bundle = await scene.bundle('late', ['late'], { a: '' });
  await sync(node);
  const { body } = await node.poll(naming('late'));
  expect(body).toMatchObject({ reset: true, zones: [{ name: 'acme/late' }] });
  expect(await bundle.verdict()).toMatchObject({
    propagated: false,
    nodes: [{ applied_version: null }],
  });
});

test('a node that stops naming it is retiring until it confirms, and refusing keeps it so', async () => {
  const node = await ScriptedNode.create(scene.stack, 'leaves', 'leaves');
  const bundle = await scene.bundle('leaves', ['leaves'], { a: '' });
  await sync(node, naming('leaves'));
  await node.fetch();
  expect(namesIn(node)).toEqual([]);
  expect(rowsOf(await bundle.verdict())).toEqual(['leaves retiring']);
  await node.poll({
    rejected: [{ zone_id: bundle.id, version: 1, serving_version: 1, reason: 'EROFS' }],
  });
  expect(rowsOf(await bundle.verdict())).toEqual(['leaves retiring']);
  await node.poll();
  expect(await bundle.verdict()).toMatchObject({ outcome: 'no_nodes', nodes: [] });
});

test('a node with only bundles neither gets, confirms nor holds up a DNS zone', async () => {
  const { client, operator, org } = scene.stack;
  const onlyFiles = { ...naming('only'), roles: ['files'] };
  const lb = await ScriptedNode.create(scene.stack, 'only-lb', 'only');
  const params = { org, zone: 'only.example' };
  await client.call('createZone', { params, body: { name: params.zone, pools: ['only'] } });
  await scene.bundle('only', ['only']);
  await sync(lb, onlyFiles);
  expect(namesIn(lb)).toEqual(['acme/only']);
  expect(await client.call('getPropagation', { params })).toMatchObject({
    outcome: 'no_nodes',
    nodes: [],
  });
  const states = async () => {
    const { items } = await client.call('listZones', {
      params,
      query: { search: 'only', propagation: true },
    });
    return items.map(({ name, propagation }) => `${name} ${propagation.state}`);
  };
  expect(await states()).toEqual(['only propagated', 'only.example stuck']);

  await sync(await ScriptedNode.create(scene.stack, 'only-dns', 'only'));
  expect(await states()).toEqual(['only propagated', 'only.example propagated']);
  const { nodes } = await operator.call('getFleet', { query: { pool: 'only' } });
  expect(nodes.map(({ peers_in_service }) => peers_in_service)).toEqual([0, 0]);
  expect(await operator.call('getNodeImpact', { params: { node: 'only-dns' } })).toMatchObject({
    zones_unserved: 1,
    examples: ['only.example'],
  });
});

test('a node that keeps naming other bundles is made to wait', async () => {
  const node = await ScriptedNode.create(scene.stack, 'restless', 'restless');
  const statuses = [];
  for (let round = 0; round < 11; round++)
    statuses.push((await node.poll(naming(`b${round}`))).status);
  expect(statuses).toEqual([...Array(10).fill(200), 503]);
});

test('a node that is away still holds the verdict after Redis is wiped', async () => {
  const [away, here] = await Promise.all(
    ['away', 'here'].map((name) => ScriptedNode.create(scene.stack, name, 'wiped')),
  );
  const bundle = await scene.bundle('wiped', ['wiped']);
  await sync(away, naming('wiped'));
  const redis = new Redis(scene.stack.redisUrl);
  await redis.flushdb();
  await redis.quit();
  await bundle.change({ a: '' });
  await sync(here, naming('wiped'));
  const { propagated, nodes } = await bundle.verdict();
  expect([propagated, nodes.filter(({ blocks }) => blocks).map(({ name }) => name)]).toEqual([
    false,
    ['away'],
  ]);
});

test('a node whose naming of a bundle a restore undid still holds its verdict', async () => {
  const [away, here] = await Promise.all(
    ['undone', 'present'].map((name) => ScriptedNode.create(scene.stack, name, 'restored')),
  );
  const bundle = await scene.bundle('restored', ['restored'], { a: '' });
  const restore = await dumpPostgres(scene.stack.databaseUrl, temporaryFolder());
  await sync(away, naming('restored'));
  await restore();
  await eventually(() => bundle.change({ b: '' }));
  await scene.stack.client.call('deleteZone', { params: bundle.params });
  await eventually(async () => {
    await sync(here);
    const { propagated, nodes } = await bundle.verdict();
    expect([propagated, rowsOf({ nodes }).includes('undone retiring')]).toEqual([false, true]);
  });
});
