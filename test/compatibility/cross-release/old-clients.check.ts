import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually, whileRunning } from '../../support/processes.ts';
import { type Stack, startStack } from '../../support/stack.ts';
import { BUILT_RELEASES, type Subscriber } from './built-release.ts';
import { BLOCKED_ADDRESS, TIMING, userOf } from './user.ts';

describe.for(BUILT_RELEASES)("release $version against today's servers", (release) => {
  let stack: Stack;
  let user: ReturnType<typeof userOf>;
  let subscriber: Subscriber;

  beforeAll(async () => {
    stack = await startStack({ env: TIMING });
    user = userOf(stack, release.launch);
    subscriber = await release.subscribe(stack.natsUrl, 'old');
  });
  afterAll(async () => {
    await subscriber?.stop();
    await stack?.stop();
  });

  /** A zone in a pool of its own, whose one node has confirmed version 1. */
  async function servedZone(name: string) {
    const node = await user.addNode(`${name}-1`, name);
    const agent = node.startAgent(release.launch);
    const created = await user.json(`zones create ${name}.test pools=${name} --yes --wait`);
    return { node, agent, zone_id: created.zone_id };
  }

  test('changes, rolls back and deletes a zone, and waits for each', async () => {
    const { node, zone_id } = await servedZone('life');
    const set = await user.ctl('records set life.test www/A content=192.0.2.1 --yes --wait');
    expect(set).toContain('Version 2 of life.test is propagated');
    await user.ctl('records set life.test www/A content=192.0.2.2 --reason Moved --yes --wait');
    expect(await node.served('life.test')).toContain('192.0.2.2');

    await user.ctl('zones rollback life.test 2 --yes --wait');
    expect(await node.served('life.test')).toContain('192.0.2.1');
    await subscriber.received({ kind: 'propagated', zone_id, version: 4 });
    expect(await user.ctl('zones history life.test')).toContain('Moved');
    expect(await user.ctl('zones history life.test 3')).toContain('192.0.2.2');
    expect(await user.ctl('zones propagation life.test')).toMatch(/life-1 +converged +4/);
    expect(await user.ctl('zones list')).toContain('life.test');
    expect(await user.ctl('zones export life.test')).toContain('192.0.2.1');

    await user.ctl('zones delete life.test --yes --wait');
    expect(await node.files()).toEqual([]);
    await user.ctl('zones show life.test', { code: 1 });
    await subscriber.received({ kind: 'propagated', zone_id, version: 5 });
    await subscriber.expectNothingSkipped();
  });

  test('exits 4 on a rejected change, and 3 when a rollback undoes it', async () => {
    const { node, zone_id } = await servedZone('picky');
    const change = `records set picky.test www/A content=${BLOCKED_ADDRESS} --yes`;
    expect(await user.ctl(`${change} --wait --fail-fast`, { code: 4 })).toContain('on a blocklist');
    await subscriber.received({
      zone_id,
      changes: [expect.objectContaining({ to: 'lagging' })],
    });
    expect(await user.ctl('zones propagation picky.test')).toMatch(/picky-1 +lagging/);

    const waiting = user.start('zones wait picky.test --version 2');
    await whileRunning(waiting, () => expect(waiting.output()).toContain('Waiting up to'));
    await user.ctl('zones rollback picky.test 1 --yes --wait');
    const { code } = await waiting.finished;
    expect(code, waiting.output()).toBe(3);
    expect(await node.served('picky.test')).not.toContain(BLOCKED_ADDRESS);
    await subscriber.received({ kind: 'propagated', zone_id, version: 3 });
    await subscriber.expectNothingSkipped();
  });

  test('exits 4 while a node is away, and 3 when the zone is deleted meanwhile', async () => {
    const { node, agent, zone_id } = await servedZone('away');
    await agent.stop();
    await user.ctl('zones set away.test waf_level=high --yes --wait=1', { code: 4 });

    const waiting = user.start('zones wait away.test');
    await whileRunning(waiting, () => expect(waiting.output()).toContain('Waiting up to'));
    expect(await user.ctl('zones delete away.test --yes --wait=1', { code: 4 })).toContain(
      'retiring',
    );
    expect((await waiting.finished).code, waiting.output()).toBe(3);

    node.startAgent(release.launch);
    await subscriber.received({ kind: 'propagated', zone_id, version: 3 });
    expect(await node.files()).toEqual([]);
    await subscriber.expectNothingSkipped();
  });

  test('lists, moves and revokes nodes', async () => {
    const { node, agent } = await servedZone('fleet');
    await user.ctlAsOperator('nodes create never-started --pool fleet --yes');
    const list = await user.ctlAsOperator('nodes list --pool fleet');
    expect(list).toMatch(/fleet-1 .*synced/);
    expect(list).toMatch(/never-started .*offline/);
    expect(await user.ctlAsOperator('nodes show fleet-1')).toContain(release.version);

    await user.ctlAsOperator('nodes move fleet-1 elsewhere --yes');
    await eventually(async () => expect(await node.files()).toEqual([]));
    await subscriber.received({ kind: 'node', event: 'moved' });
    await user.ctlAsOperator('nodes revoke fleet-1 --yes');
    await agent.finished;
    expect(agent.output()).toContain('this node is revoked');
    await subscriber.received({ kind: 'node', event: 'revoked' });
    await subscriber.expectNothingSkipped();
  });

  test('calls, pages, waits and watches with the typed client', async () => {
    await servedZone('typed');
    const client = await release.createClient({ url: stack.url, token: stack.operatorToken });
    const params = { org: stack.org, zone: 'typed.test' };
    await client.call('updateZone', { params, body: { settings: { waf_level: 'high' } } });
    const { version } = await client.call('rollback', { params, body: { version: 1 } });
    const waited = await client.waitForPropagation({ ...params, version, timeoutMs: 60_000 });
    expect(waited.outcome).toBe('done');

    const versions = [];
    for await (const item of client.list('listVersions', { params, query: { limit: 2 } })) {
      versions.push(item.version);
    }
    expect(versions).toEqual([3, 2, 1]);

    for await (const propagation of client.watchPropagation(params)) {
      if (propagation.desired_version === 3) {
        await client.call('updateZone', { params, body: { settings: { waf_level: 'low' } } });
      } else if (propagation.propagated) break;
    }
    const { nodes } = await client.call('getFleet', { query: { node: 'typed-1' } });
    expect(nodes).toMatchObject([{ status: 'synced' }]);
    const missing = client.call('getZone', { params: { ...params, zone: 'missing.test' } });
    await expect(missing).rejects.toMatchObject({ status: 404 });
  });
});
