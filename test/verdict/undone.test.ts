import { TidemarkClient } from '@tidemark/client';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { ORG, useStack } from '../cli/harness.ts';
import { connectAssistant } from '../interfaces/assistant.ts';
import { eventually } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import { followStatusEvents } from '../support/status-feed.ts';

const { ctl, stack } = useStack();
let colleague: TidemarkClient;

beforeAll(async () => {
  const body = { name: 'on-call', role: 'write' } as const;
  const { token } = await stack().operator.call('createOrgToken', { params: { org: ORG }, body });
  colleague = new TidemarkClient({ url: stack().url, token });
});

function rollBack(zone: string, version: number) {
  return colleague.call('rollback', { params: { org: ORG, zone }, body: { version } });
}

function setOrigin(zone: string, origin: string) {
  return colleague.call('updateZone', {
    params: { org: ORG, zone },
    body: { settings: { origin } },
  });
}

/** Version 2 sets an origin, and a command waits for it. */
async function startWaiting() {
  const scene = await setScene(stack(), 2);
  const waiting = ctl(`zones set ${scene.zone.name} origin=https://bad.example --yes --wait`);
  await waiting.printed('Waiting up to');
  const rejected = [{ zone_id: scene.zone.id, version: 2, serving_version: 1, reason: 'No' }];

  async function syncAll(report = {}) {
    for (const node of scene.nodes) {
      await node.fetch(report);
      await node.poll(report);
    }
  }
  return { ...scene, waiting, syncAll, rejected };
}

test('a change that was rejected and rolled back is superseded on every interface', async () => {
  const feed = await followStatusEvents(stack().natsUrl);
  onTestFinished(feed.close);
  const { zone, waiting, syncAll, rejected } = await startWaiting();
  await syncAll({ rejected });
  await rollBack(zone.id, 1);
  await syncAll();

  const why = 'undone by version 3, a rollback by "on-call"';
  expect(await waiting.ended).toMatchObject({ code: 3, stderr: expect.stringContaining(why) });
  expect(await ctl(`zones wait ${zone.name} --version 2`).ended).toMatchObject({ code: 3 });
  expect((await ctl(`zones propagation ${zone.name} --version 2`).ended).stderr).toContain(why);

  const undone = { propagated: false, outcome: 'superseded', undone_by: 3 };
  const question = { org: ORG, zone: zone.id, version: 2 };
  expect(await zone.propagation('version=2')).toMatchObject(undone);
  expect((await colleague.watchPropagation(question).next()).value).toMatchObject(undone);
  expect(await colleague.waitForPropagation({ ...question, timeoutMs: 0 })).toMatchObject({
    outcome: 'superseded',
    answer: { undone_by_author: 'on-call' },
  });

  const assistant = await connectAssistant(stack().ctlEnv);
  onTestFinished(assistant.close);
  for (const tool of ['zone_propagation', 'wait_for_propagation']) {
    const { text, data } = await assistant.ask(tool, { zone: zone.name, version: 2 });
    expect(text).toMatch(/^No: .* undone by version 3, a rollback by "on-call"/);
    expect(data).toMatchObject(undone);
  }

  await eventually(() => expect(feed.propagated(zone.id)).toContain(3));
  expect(feed.propagated(zone.id)).not.toContain(2);
  expect(
    feed.events.findLast(({ zone_id, took_ms }) => zone_id === zone.id && took_ms >= 0),
  ).toMatchObject({ version: 3, undone: [{ from: 2, to: 2 }] });
  expect((await zone.propagation('version=1')).propagated).toBe(true);
});

test('a version that is brought back counts only on nodes that have it again', async () => {
  const { node, zone } = await setScene(stack());
  await zone.change();
  await rollBack(zone.id, 1);
  await node.sync();
  await rollBack(zone.id, 2);
  expect(await zone.propagation('version=2')).toMatchObject({
    outcome: 'waiting',
    undone_by: null,
    nodes: [{ applied_version: 3, has_version: false }],
  });

  await node.sync();
  expect((await zone.propagation('version=2')).outcome).toBe('done');
  expect((await zone.propagation('version=3')).undone_by).toBe(4);
});

test('a node that rejects a rollback may have taken it on another of its servers', async () => {
  const { node, zone } = await setScene(stack());
  await zone.change();
  await node.sync();
  await rollBack(zone.id, 1);
  const rejected = [{ zone_id: zone.id, version: 3, serving_version: 2, reason: 'No' }];
  await node.fetch({ rejected });
  await node.poll({ rejected });
  await rollBack(zone.id, 2);
  expect(await zone.propagation('version=2')).toMatchObject({
    outcome: 'waiting',
    nodes: [{ applied_version: 2, has_version: false }],
  });
  expect((await zone.propagation('version=1')).outcome).toBe('done');
});

test('a wait that succeeds through an edit of the same setting says whose it was', async () => {
  const { zone, waiting, syncAll } = await startWaiting();
  await zone.change();
  await setOrigin(zone.id, 'https://good.example');
  await syncAll();
  const note = 'version 4, by "on-call", changed the same setting or record set again';
  expect(await waiting.ended).toMatchObject({ code: 0, stdout: expect.stringContaining(note) });
});

test('it exits 3 if a node had rejected the version, even when it is asked afterwards', async () => {
  const { zone, waiting, syncAll, rejected } = await startWaiting();
  await syncAll({ rejected });
  await setOrigin(zone.id, 'https://good.example');
  await syncAll();

  const superseded = {
    code: 3,
    stderr: expect.stringMatching(/a node rejected it, and then version 3, by "on-call"/),
  };
  expect(await waiting.ended).toMatchObject(superseded);

  await zone.change();
  await syncAll({ rejected: [{ ...rejected[0], version: 4, serving_version: 3 }] });
  await syncAll();
  expect(await ctl(`zones wait ${zone.name} --version 2`).ended).toMatchObject(superseded);
  const shown = await ctl(`zones propagation ${zone.name} --version 2`).ended;
  expect(shown.stderr).toContain('a node rejected it, and then version 3');
});

test('a rejected version that nodes take after an unrelated edit is done', async () => {
  const { zone, waiting, syncAll, rejected } = await startWaiting();
  await syncAll({ rejected });
  await zone.change();
  await syncAll();
  expect(await waiting.ended).toMatchObject({
    code: 0,
    stdout: expect.not.stringMatching(/Saved version.*Note/s),
  });
});

test('an overwrite is an edit of the same record set that no rollback has undone', async () => {
  const { zone } = await setScene(stack());
  const params = { org: ORG, zone: zone.id };
  const overwriteOf = async (version: number) =>
    (await colleague.call('getOverwrite', { params: { ...params, version } })).overwritten_by;

  await zone.change();
  await colleague.call('deleteRecordSet', { params: { ...params, name: '@', type: 'TXT' } });
  await zone.change();
  expect(await overwriteOf(2)).toEqual({ version: 3, author: 'on-call' });
  expect(await overwriteOf(3)).toEqual({ version: 4, author: 'deploy' });
  await rollBack(zone.id, 2);
  expect([await overwriteOf(1), await overwriteOf(2)]).toEqual([null, null]);
});

test('a change to a zone that was deleted and made again is not mistaken for the new one', async () => {
  const { node, zone, pool } = await setScene(stack());
  const { change_id: changeId } = await setOrigin(zone.id, 'https://first.example');
  await zone.delete();
  const again = await addZone(stack(), zone.name, [pool]);
  await again.change();
  await node.sync();

  const params = { org: ORG, zone: zone.name };
  expect(
    await colleague.call('getPropagation', { params, query: { change_id: changeId } }),
  ).toMatchObject({ version: 2, propagated: false, outcome: 'superseded', change_lost: true });
  expect((await ctl(`zones wait ${zone.name} --change-id ${changeId}`).ended).code).toBe(3);
});

test('a change that alters nothing answers the id of the version that stands', async () => {
  const { zone } = await setScene(stack());
  const first = await setOrigin(zone.id, 'https://same.example');
  expect(await setOrigin(zone.id, 'https://same.example')).toMatchObject({
    changed: false,
    change_id: first.change_id,
  });
  expect(await zone.propagation(`change_id=${first.change_id}`)).toMatchObject({
    version: 2,
    change_id: first.change_id,
    outcome: 'waiting',
  });
});

test('a zone that is only put off is unconfirmed but not rejected, and an earlier refusal is remembered', async () => {
  const { zone, node } = await setScene(stack());
  const report = async (version: number, pending: boolean) => {
    const { cursor } = (await node.fetch()).at(-1);
    const rejected = [{ zone_id: zone.id, version, serving_version: 1, reason: 'why', pending }];
    await node.poll({ applied: cursor, rejected });
  };
  await report(await zone.change(), true);
  expect(await zone.propagation()).toMatchObject({
    propagated: false,
    was_rejected: false,
    nodes: [{ rejection: null, applied_version: 1 }],
  });

  await report(2, false);
  await report(await zone.change(), true);
  await node.sync();
  expect(await zone.propagation('version=2')).toMatchObject({ was_rejected: true });
  expect(await zone.propagation('version=3')).toMatchObject({
    propagated: true,
    was_rejected: false,
  });
});
