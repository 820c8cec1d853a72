import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { connectAssistant } from '../interfaces/assistant.ts';
import { useFleet } from '../outside/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { startUnbound } from './unbound.ts';

const { stack, joinEdge, zoneIn, ctl } = useFleet();

const HOUR = 3600;

async function servedZone(pool: string, ...lines: string[]) {
  const zone = zoneIn(pool);
  const node = await ScriptedNode.create(stack(), pool, pool);
  await zone.create(...lines);
  await node.sync();

  /** Confirms the change, and checks that `cached_until` is this long after the confirmation. */
  async function expectCachedFor(seconds: number, change: Promise<unknown>) {
    await change;
    await node.fetch({ wait: 30 });
    const confirmedAfterMs = Date.now();
    await node.poll();
    const { cached_until } = await zone.settle();
    const startMs = Date.parse(cached_until) - seconds * 1000;
    expect(startMs).toBeGreaterThanOrEqual(confirmedAfterMs);
    expect(startMs).toBeLessThanOrEqual(Date.now() + 1000);
    return cached_until;
  }
  return { ...zone, node, expectCachedFor };
}

test('Unbound has dropped the old answer by cached_until, though it asked a late edge', async () => {
  const zone = zoneIn('resolved');
  const edge = await joinEdge('late', 'resolved');
  await zone.create('www A 192.0.2.1 5');
  await zone.settle();
  const resolver = await startUnbound(zone.name, edge.dnsPort);
  const host = `www.${zone.name}`;

  await edge.agent.detach();
  await zone.set('www A 192.0.2.2 5');
  expect(await zone.propagation({ wait: 2 })).toMatchObject({
    propagated: false,
    cached_until: null,
  });
  expect(await resolver.lookUp(host)).toBe('192.0.2.1');
  edge.start();
  const { cached_until } = await zone.settle();

  while (Date.now() < Date.parse(cached_until)) await sleep(Date.parse(cached_until) - Date.now());
  expect(await resolver.lookUp(host)).toBe('192.0.2.2');
});

test('goes by the TTL of the answer that was replaced', async () => {
  const zone = await servedZone('ttls', `www A 192.0.2.1 ${HOUR}`, `*.any A 192.0.2.1 ${2 * HOUR}`);
  await zone.expectCachedFor(300, zone.set(`new A 192.0.2.1 ${HOUR}`));
  await zone.expectCachedFor(2 * HOUR, zone.set('one.any A 192.0.2.2 60'));
  const lowered = await zone.expectCachedFor(HOUR, zone.set('www A 192.0.2.1 60'));

  // Resolvers that asked before the TTL was lowered still have the hour.
  await zone.set('www A 192.0.2.2 60');
  await zone.node.sync({ expectNews: true });
  expect((await zone.settle()).cached_until).toBe(lowered);

  await stack().client.call('updateZone', {
    params: zone.params,
    body: { settings: { waf_level: 'low' } },
  });
  await zone.node.sync({ expectNews: true });
  expect((await zone.settle()).cached_until).toBeNull();
});

test('"no such record" from before an earlier version still counts', async () => {
  const zone = await servedZone('negative', 'old A 192.0.2.1 5');
  const added = await zone.expectCachedFor(300, zone.set('new A 192.0.2.1 5'));
  await zone.set('new A 192.0.2.2 5');
  await zone.node.sync({ expectNews: true });
  expect((await zone.settle()).cached_until).toBe(added);
  await zone.expectCachedFor(5, zone.set('old A 192.0.2.2 5'));
});

test('the CLI and the assistant say until when, and the assistant explains without probes', async () => {
  const zone = await servedZone('told', `www A 192.0.2.1 ${HOUR}`);
  const until = await zone.expectCachedFor(HOUR, zone.set('www A 192.0.2.2'));
  const minute = new Date(Date.parse(until) + 59_999).toISOString().slice(11, 16);
  const phrase = `esolvers may keep the old answer until ${minute} UTC`;
  const assistant = await connectAssistant(stack().ctlEnv);
  onTestFinished(() => assistant.close());

  expect((await ctl(`zones wait ${zone.name}`)).output).toContain(phrase);
  expect((await ctl(`zones propagation ${zone.name}`)).output).toContain(phrase);
  expect(await assistant.ask('zone_propagation', { zone: zone.name })).toMatchObject({
    text: expect.stringContaining(phrase),
    data: { cached_until: until },
  });

  const explain = async () =>
    (await assistant.ask('zone_explain', { zone: zone.name, name: 'www' })).data;
  const { steps, conclusion } = await explain();
  expect(steps.map(({ title }) => title)).toEqual([
    'Desired',
    'Rollout',
    'Nodes',
    'Hidden',
    'Caches',
  ]);
  expect(steps[0].lines[2]).toMatch(/^"deploy" set it in version 2, at /);
  expect(conclusion).toContain(
    `www/A in told.example is live, as the nodes report, but r${phrase}`,
  );

  await zone.set('www A 192.0.2.3');
  expect((await explain()).conclusion).toMatch(
    /not live everywhere: version 3 is not confirmed by told\.$/,
  );
});

test('counts a TTL that was a wildcard’s, the zone above’s or a deleted zone’s', async () => {
  const DAY = 24 * HOUR;
  const parent = await servedZone('above', `api.shop A 192.0.2.1 ${DAY}`, `*.w A 192.0.2.1 ${DAY}`);
  async function expectAboutADay(zone, change: Promise<unknown>) {
    await change;
    await parent.node.sync({ expectNews: true });
    const leftSeconds = (Date.parse((await zone.settle()).cached_until) - Date.now()) / 1000;
    expect(leftSeconds).toBeGreaterThan(DAY - HOUR);
  }
  const [takesOver, underWildcard] = [
    zoneIn('above', `shop.${parent.name}`),
    zoneIn('above', `blog.w.${parent.name}`),
  ];
  await expectAboutADay(takesOver, takesOver.create('api A 192.0.2.2 60'));
  await expectAboutADay(takesOver, takesOver.set('api A 192.0.2.3 60'));
  await expectAboutADay(underWildcard, underWildcard.create());

  const { client } = stack();
  await client.call('deleteRecordSet', { params: { ...parent.params, name: '*.w', type: 'A' } });
  await expectAboutADay(parent, parent.set('new.w A 192.0.2.1 60'));
  await parent.set('other A 192.0.2.1 1');
  await parent.set('other A 192.0.2.2 1');
  await parent.node.sync({ expectNews: true });
  expect((await ctl(`zones explain ${parent.name}`)).stdout).toMatch(
    /Caches +Resolvers may keep .* UTC on /,
  );

  await client.call('deleteZone', { params: parent.params });
  await expectAboutADay(parent, parent.create());
});
