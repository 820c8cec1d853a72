import { expect, test } from 'vitest';
import { ORG, useStack } from '../cli/harness.ts';
import { setScene } from '../support/scene.ts';

const { ctl, ctlAsOperator, stack } = useStack();
const [DNS, WEB] = [{ roles: ['dns'] }, { roles: ['web'] }];

function drain(node: { id: string }) {
  return stack().operator.call('drainNode', { params: { node: node.id }, body: { for: '1h' } });
}

test('an origin needs a web node in service', async () => {
  const { zone, nodes } = await setScene(stack(), 2);
  const [first, second] = nodes;
  for (const node of nodes) await node.sync(DNS);
  const setting = await ctl(`zones set ${zone.name} origin=https://a.example --yes --wait`).ended;
  expect(setting).toMatchObject({ code: 4, stderr: expect.stringContaining('the web role') });

  // As an agent of 0.2.0 that drives only NSD.
  await second.sync({ capabilities: ['tls', 'force_https', 'serial'] });
  expect(await zone.propagation()).toMatchObject({ reason: 'missing_role' });
  await first.sync(DNS);
  await second.sync();
  expect((await zone.propagation()).caveats).toContainEqual(
    expect.objectContaining({ reason: 'assumed_role' }),
  );
  await second.sync(WEB);
  expect(await zone.propagation()).toMatchObject({ propagated: true, reason: 'confirmed' });
  await drain(second);
  expect(await zone.propagation()).toMatchObject({
    propagated: false,
    outcome: 'no_nodes',
    reason: 'missing_role',
    stuck: true,
  });
  expect((await ctl(`zones wait ${zone.name} --role dns`).ended).code).toBe(0);
});

test('a rejection by the web server leaves DNS confirmed', async () => {
  const { zone, node } = await setScene(stack());
  const version = await zone.change();
  const rejection = { zone_id: zone.id, version, serving_version: 1, reason: 'No', role: 'web' };
  await node.sync({ rejected: [rejection], evidence: 'reloaded' });

  const row = { reason: 'rejected', message: 'rejected version 2: No', blocks: true };
  for (const query of ['', 'role=web']) {
    expect(await zone.propagation(query)).toMatchObject({ propagated: false, nodes: [row] });
  }
  expect(await zone.propagation('role=dns')).toMatchObject({
    propagated: true,
    caveats: expect.arrayContaining([expect.objectContaining({ reason: 'unchecked' })]),
    nodes: [{ roles: ['dns', 'web'], evidence: 'reloaded', blocks: false }],
  });
});

test('a pool can be asked about alone, but only one that the zone is in', async () => {
  const [near, far, other] = [
    await setScene(stack()),
    await setScene(stack()),
    await setScene(stack()),
  ];
  const { zone } = near;
  await zone.setPools([near.pool, far.pool]);
  await near.node.sync();
  const codeFor = async (pool: string) =>
    (await ctl(`zones wait ${zone.name} --pool ${pool} --timeout 0`).ended).code;
  expect(await Promise.all([near, far, other].map(({ pool }) => codeFor(pool)))).toEqual([0, 4, 4]);
  expect(await zone.propagation(`pool=${other.pool}`)).toMatchObject({ reason: 'not_in_pool' });
});

test('a pool whose nodes are all drained needs attention, and the last drain says so', async () => {
  const [near, far] = [await setScene(stack()), await setScene(stack(), 2)];
  await far.zone.delete();
  await near.zone.setPools([near.pool, far.pool]);
  for (const node of [near.node, ...far.nodes]) await node.sync();

  const warnings = [];
  for (const { name } of far.nodes) {
    warnings.push((await ctlAsOperator(`nodes drain ${name} --for 1h`).ended).stderr);
  }
  expect(warnings).toEqual(['', expect.stringContaining('nowhere to go')]);
  const { nodes } = await stack().client.call('getOrgAttention', { params: { org: ORG } });
  const why = expect.stringContaining('no node of its pool is in service');
  expect(nodes.items).toContainEqual(expect.objectContaining({ name: far.node.name, why }));
});

test('a pool is removed without its drained nodes, but not if it is the last with a role', async () => {
  const [near, far] = [await setScene(stack()), await setScene(stack())];
  await far.zone.delete();
  await near.zone.setPools([near.pool, far.pool]);
  await near.node.sync(DNS);
  await far.node.sync(WEB);
  const remove = async () => (await ctl(`pools remove ${far.pool} --yes --wait=5s`).ended).code;
  expect(await remove()).toBe(1);

  await drain(far.node);
  const removing = remove();
  await near.node.sync({ ...DNS, expectNews: true });
  expect(await removing).toBe(0);
});
