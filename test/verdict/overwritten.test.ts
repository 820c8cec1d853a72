import { expect, onTestFinished, test } from 'vitest';
import { ORG, useStack } from '../cli/harness.ts';
import { withRedis } from '../support/embedded-clients.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { followStatusEvents } from '../support/status-feed.ts';

const { ctl, ctlAsOperator, stack } = useStack();

test('a change that was rejected and edited back is superseded everywhere, for good', async () => {
  const feed = await followStatusEvents(stack().natsUrl);
  onTestFinished(feed.close);
  const { zone, node } = await setScene(stack());
  const version = await zone.change('bad');
  const rejected = [{ zone_id: zone.id, version, serving_version: 1, reason: 'No' }];
  await node.sync({ rejected });
  await zone.change('good');
  await node.fetch({ rejected });
  await node.poll();

  const superseded = {
    propagated: false,
    outcome: 'superseded',
    reason: 'rejected_and_overwritten',
    overwritten_by: { version: 3, author: 'deploy' },
  };
  expect(await zone.propagation('version=2')).toMatchObject(superseded);
  await eventually(() =>
    expect(feed.events).toContainEqual(
      expect.objectContaining({ zone_id: zone.id, version: 3, undone: [{ from: 2, to: 2 }] }),
    ),
  );

  await withRedis(stack().redisUrl, (redis) => redis.flushall());
  await eventually(async () => {
    await node.poll();
    expect((await zone.propagation()).propagated).toBe(true);
  });
  expect((await ctl(`zones wait ${zone.name} --version 2`).ended).code).toBe(3);
});

test('a node that recovers by itself has the change, and a wait says that it recovered', async () => {
  const { zone, node } = await setScene(stack());
  const version = await zone.change('first');
  const waiting = ctl(`zones wait ${zone.name}`);
  await node.sync({ rejected: [{ zone_id: zone.id, version, serving_version: 1, reason: 'No' }] });
  await waiting.printed('rejected version 2');
  expect((await ctlAsOperator(`nodes show ${node.name}`).ended).stdout).toMatch(
    /Status +rejecting/,
  );
  await node.poll();
  expect((await waiting.ended).stdout).toContain('recovered, and confirmed version 2');

  expect((await zone.propagation('version=2')).propagated).toBe(true);
});

function set(zone: { name: string }, body: object) {
  return stack().client.call('changeZone', { params: { org: ORG, zone: zone.name }, body });
}
const text = (name: string, value: string) => ({
  changes: [{ op: 'set', name, type: 'TXT', content: [value] }],
});
const REJECTED_AND_OVERWRITTEN = { propagated: false, reason: 'rejected_and_overwritten' };

test('a node that serves nothing has rejected the earlier versions too', async () => {
  const { zone, node } = await setScene(stack());
  await set(zone, text('a', 'bad'));
  await set(zone, text('b', 'unrelated'));
  const rejected = [{ zone_id: zone.id, version: 3, serving_version: null, reason: 'No' }];
  await node.sync({ rejected });
  await set(zone, text('a', 'good'));
  await node.fetch({ rejected });
  await node.sync();
  expect(await zone.propagation('version=2')).toMatchObject(REJECTED_AND_OVERWRITTEN);
  expect((await zone.propagation('version=3')).propagated).toBe(true);
});

test('so has a node that lacks a capability, since the version that first needed it', async () => {
  const { zone, node } = await setScene(stack());
  await set(zone, { settings: { waf_mode: 'detect' } });
  await set(zone, text('b', 'unrelated'));
  await node.sync();
  await set(zone, { settings: { waf_mode: 'block' } });
  await node.sync();
  expect(await zone.propagation('version=2')).toMatchObject(REJECTED_AND_OVERWRITTEN);
});

test('a rejection outlives the node that reported it', async () => {
  const feed = await followStatusEvents(stack().natsUrl);
  onTestFinished(feed.close);
  const { zone, node } = await setScene(stack());
  const { version } = await set(zone, text('a', 'bad'));
  await node.sync({ rejected: [{ zone_id: zone.id, version, serving_version: 1, reason: 'No' }] });
  await withRedis(stack().redisUrl, (redis) => redis.flushall());
  await eventually(async () => expect((await zone.propagation()).was_rejected).toBe(true));
  await set(zone, { changes: [{ op: 'delete', name: 'a', type: 'TXT' }] });
  node.cursor = null;
  await eventually(async () => {
    await node.sync();
    expect(feed.events).toContainEqual(
      expect.objectContaining({ zone_id: zone.id, version: 3, undone: [{ from: 2, to: 2 }] }),
    );
  });
  expect(await zone.propagation('version=2')).toMatchObject(REJECTED_AND_OVERWRITTEN);
});
