import { expect, onTestFinished, test } from 'vitest';
import { useStack } from '../cli/harness.ts';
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

  await zone.change('second');
  await node.sync();
  expect(await zone.propagation('version=2')).toMatchObject({
    propagated: true,
    caveats: expect.arrayContaining([expect.objectContaining({ reason: 'overwritten' })]),
  });
});
