import { expect, onTestFinished, test } from 'vitest';
import { readNodes, readVerdict, zonePath } from '../support/browser.ts';
import { eventually } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { expectText, useDashboard } from './harness.ts';
import { drain } from './rollout-scene.ts';

const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';
const dashboard = useDashboard({ TIDEMARK_LAGGING_AFTER: '2h', TIDEMARK_OFFLINE_AFTER: '3h' });

test('follows a change from pending to propagated, whatever the browser’s clock says', async () => {
  const { stack } = dashboard;
  const { zone, nodes } = await setScene(stack, 2);
  const { page } = await dashboard.open(zonePath(stack.org, zone.name));
  await page.clock.setSystemTime('2099-01-01');
  await page.reload();
  expect(await readVerdict(page)).toBe('Version 1 is propagated');

  await zone.change();
  await expectText(page, '2 tied');
  await nodes[0].sync({ expectNews: true });
  await expectText(page, 'waiting for 1 node (1 pending).');
  expect(await readVerdict(page)).toBe('Version 2 is not propagated');
  const inSeconds = expect.stringMatching(/^[\d.]+ m?s$/);
  expect(await readNodes(page)).toMatchObject([
    { Node: nodes[1].name, Status: 'Pending', Applied: 'v1', Desired: 'v2', Lag: inSeconds },
    { Node: nodes[0].name, Status: 'Converged', Applied: 'v2', Desired: 'v2', Lag: inSeconds },
  ]);
  expect(await page.getByRole('region', { name: 'Verdict' }).innerText()).toMatch(
    new RegExp(`Converged\\s+1 of 2.*Slowest node\\s+${nodes[1].name}\\s+behind for`, 's'),
  );

  await nodes[1].sync({ expectNews: true });
  await expectText(page, 'Version 2 is propagated');
  await page.getByRole('img', { name: /^2 of 2 nodes confirmed within/ }).waitFor();

  await page.getByRole('button', { name: 'What do the statuses mean?' }).press('Enter');
  const help = page.getByRole('dialog');
  expect(await help.innerText()).toMatch(/behind for 2 h or more.*silent for more than 3 h/s);
  expect((await help.getByRole('term').allTextContents()).join()).toBe(
    'Converged,Pending,Lagging,Offline,Retiring,Revoked',
  );
});

test('a node’s reason stays text, fits a phone, and is kept from other tenants', async () => {
  const { stack } = dashboard;
  const { zone, nodes } = await setScene(stack, 2);
  const version = await zone.change();
  const reason = `${MARKUP}\u202e${'x'.repeat(300)}`;
  const rejected = [{ zone_id: zone.id, version, serving_version: 1, reason }];
  await nodes[0].sync({ expectNews: true, rejected });
  await nodes[1].poll({ error: 'cannot load secret-tenant.example' });

  const phone = { viewport: { width: 360, height: 1600 }, colorScheme: 'dark' } as const;
  const { page } = await dashboard.open(zonePath(stack.org, zone.name), stack.token, phone);
  await expectText(page, `It rejected version 2: ${MARKUP}\\u202exxx`);
  await expectText(page, `its configuration: ${(await zone.row(nodes[1])).config_error}`);
  expect(await page.content()).not.toContain('secret-tenant');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const fleet = await dashboard.open('/fleet', stack.operatorToken);
  await expectText(fleet.page, `Rejected version 2 of ${zone.name}: ${MARKUP}`);
  await expectText(fleet.page, 'cannot load secret-tenant.example');
});

test('the history leads to a version’s verdict, which names the rollback that undid it', async () => {
  const { stack } = dashboard;
  const { zone, node } = await setScene(stack);
  await zone.change();
  await stack.client.call('rollback', {
    params: { org: stack.org, zone: zone.id },
    body: { version: 1 },
  });
  await node.sync();
  const { page } = await dashboard.open(zonePath(stack.org, zone.name, 'history'));
  await page.getByRole('article', { name: 'Version 2' }).getByRole('link').click();
  expect(await readVerdict(page)).toBe('Version 2 is not propagated');
  await expectText(page, 'it was undone by version 3, a rollback by "deploy".');

  for (const boot_id of ['a', 'b', 'a']) await node.poll({ boot_id });
  await expectText(page, 'It is cloned: two processes poll');
});

test('a zone with no nodes is not propagated, and a deleted one is readable by its id', async () => {
  const { stack } = dashboard;
  const empty = await addZone(stack, 'empty.test', ['default']);
  const { page } = await dashboard.open(zonePath(stack.org, empty.name));
  expect(await readVerdict(page)).toBe('Version 1 is not propagated');
  await expectText(page, 'No node serves this zone');

  const { zone, node } = await setScene(stack);
  await zone.delete();
  await page.goto(zonePath(stack.org, zone.id));
  await expectText(page, '1 node may still serve the zone, and should not.');
  await node.sync({ expectNews: true });
  await expectText(page, 'Version 2 is propagated');
});

test('the verdict names the drained nodes and empty pools that it does not cover', async () => {
  const { stack } = dashboard;
  const { zone, pool, nodes } = await setScene(stack, 2);
  const [active, patched] = nodes;
  await drain(stack, patched, MARKUP);
  await stack.operator.call('moveNode', { params: { node: patched.id }, body: { canary: true } });
  await zone.setPools([pool, 'default']);
  const { page } = await dashboard.open(zonePath(stack.org, zone.name), stack.operatorToken);
  await expectText(page, 'waiting for 1 node (1 pending).');
  await drain(stack, active);
  await expectText(page, 'is drained.');
  await active.sync();
  expect(await readVerdict(page)).toBe('Version 2 is not propagated');

  await stack.operator.call('resumeNode', { params: { node: active.id } });
  await expectText(page, '1 of 1 node confirmed.');
  expect(await readVerdict(page)).toBe('Version 2 is propagated');
  await expectText(page, `Left out 1 drained node: ${patched.name}.`);
  await expectText(page, 'Pool default has no node, so nothing is served there.');
  expect(await page.getByText('Drained:').locator('..').innerText()).toContain(`(${MARKUP})`);

  await zone.delete();
  await eventually(async () => {
    await active.sync();
    expect(active.zones.size).toBe(0);
  });
  await expectText(page, 'the zone is deleted and withdrawn.');
  await expectText(page, `Left out 1 drained node: ${patched.name}.`);

  await page.goto(`/fleet?search=${patched.name}`);
  await expectText(page, 'Drained: until');
  expect(await readNodes(page)).toMatchObject([{ Node: `${patched.name}Canary` }]);
});

test('a propagated change of records says until when resolvers may keep the old answer', async () => {
  const { stack } = dashboard;
  const { zone, node } = await setScene(stack);
  await zone.change();
  await node.sync({ expectNews: true });
  const { cached_until, serial } = await zone.propagation('wait=30');
  const minute = new Date(Date.parse(cached_until) + 59_999).toISOString().slice(11, 16);
  const { page } = await dashboard.open(zonePath(stack.org, zone.name));
  await expectText(page, `Resolvers may keep the old answer until ${minute} UTC`);
  await expectText(page, `Serial ${serial}`);
});

test('a deleted zone’s green does not stand for a new zone of the same name', async () => {
  const { stack } = dashboard;
  const { zone, node, pool } = await setScene(stack);
  const { page } = await dashboard.open(zonePath(stack.org, zone.name));
  await expectText(page, 'Version 1 is propagated');
  await zone.delete();
  await node.sync({ expectNews: true });
  await expectText(page, 'the zone is deleted and withdrawn.');

  await addZone(stack, zone.name, [pool]);
  await expectText(page, 'Version 3 is not propagated');
});

test('a tab that wakes from a sleep drops what it showed, though no timer has run', async () => {
  const { stack } = dashboard;
  const { zone } = await setScene(stack);
  const { page } = await dashboard.open('/');
  await page.clock.install({ time: '2030-01-01T00:00:00Z' });
  await page.goto(zonePath(stack.org, zone.name));
  await expectText(page, 'Version 1 is propagated');
  await page.clock.pauseAt('2030-01-01T01:00:00Z');
  await expectText(page, 'Version 1 is propagated');

  const server = stack.services.propagation.process.child;
  server.kill('SIGSTOP');
  onTestFinished(() => void server.kill('SIGCONT'));
  await page.clock.setSystemTime('2030-01-02T00:00:00Z');
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expectText(page, 'Connecting');
  expect(await page.locator('body').innerText()).not.toMatch(/propagated|converged/i);

  server.kill('SIGCONT');
  await page.clock.resume();
  await expectText(page, 'Version 1 is propagated');
});

test('draws only the rows near the screen, and a link keeps the filter and the order', async () => {
  const { stack } = dashboard;
  const { zone, pool, node } = await setScene(stack);
  const names = Array.from({ length: 150 }, (_, place) => `idle-${place + 1}`);
  for (const name of names) await ScriptedNode.create(stack, name, pool);
  const { page } = await dashboard.open(zonePath(stack.org, zone.name));
  const listed = async () => (await readNodes(page)).map((row) => row.Node);

  await eventually(async () => expect((await listed()).slice(0, 3)).toEqual(names.slice(0, 3)));
  expect((await listed()).length).toBeLessThan(60);
  await eventually(async () => {
    await page.keyboard.press('End');
    expect((await listed()).at(-1)).toBe(node.name);
  });
  expect(await listed()).not.toContain('idle-1');

  await page.goto(`${zonePath(stack.org, zone.name)}?status=lagging,offline&sort=status`);
  await eventually(async () => expect((await listed())[0]).toBe('idle-1'));
  await page.goto(zonePath(stack.org, zone.name));

  await page.getByRole('button', { name: 'Offline 150' }).click();
  await page.getByRole('searchbox').fill('IDLE-15');
  const byName = page.getByRole('button', { name: 'Node', exact: true });
  await byName.click();
  await byName.click();
  await page.reload();
  await eventually(async () => expect(await listed()).toEqual(['idle-150', 'idle-15']));
  await page.getByRole('button', { name: 'Converged 1' }).click();
  await page.getByRole('button', { name: 'Clear the filters' }).click();
  await eventually(async () => expect((await listed())[0]).toBe(node.name));
});

test('shows no old green while the server is stalled or gone, and recovers unaided', async () => {
  const { stack } = dashboard;
  const { zone } = await setScene(stack);
  const { page } = await dashboard.open(zonePath(stack.org, zone.name));
  const fleet = await dashboard.open('/fleet', stack.operatorToken);
  const server = stack.services.propagation;

  async function expectLive() {
    await expectText(page, 'Version 1 is propagated');
    await expectText(fleet.page, 'nodes synced');
  }
  async function expectLost() {
    for (const shown of [page, fleet.page]) {
      await expectText(shown, 'Lost contact with the server');
      expect(await shown.locator('body').innerText()).not.toMatch(/propagated|converged|synced/i);
    }
  }

  await expectLive();
  server.process.child.kill('SIGSTOP');
  await expectLost();
  server.process.child.kill('SIGCONT');
  await expectLive();

  await server.stop('SIGKILL');
  await expectLost();
  await server.start();
  await expectLive();
});
