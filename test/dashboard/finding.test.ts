import { expect, test } from 'vitest';
import { readNodes, zonePath } from '../support/browser.ts';
import { eventually } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { button, expectText, useDashboard } from './harness.ts';
import { drain, setRolloutScene } from './rollout-scene.ts';

const dashboard = useDashboard();

const firstCells = (page, name: string) =>
  page.getByRole('table', { name }).locator('td:first-child').allInnerTexts();
const focusOf = (page) => page.evaluate(() => document.activeElement.tagName);

async function addZones(prefix: string, count: number, pools: string[]) {
  const names = Array.from({ length: count }, (_, place) => `${prefix}-${100 + place}.test`);
  for (const name of names) await addZone(dashboard.stack, name, pools);
  return names;
}

test('"See all" lists zones that have no pools', async () => {
  const names = await addZones('bare', 21, []);
  const { page } = await dashboard.open('/');
  await page.getByRole('link', { name: 'See all' }).click();
  await eventually(async () => expect(await firstCells(page, 'Zones')).toEqual(names));
  for (const zone of names)
    await dashboard.stack.client.call('deleteZone', { params: { org: 'acme', zone } });
});

test('a dead node comes before its 300 zones, which can be searched, paged and come back to', async () => {
  const { stack } = dashboard;
  await ScriptedNode.create(stack, 'dead-1', 'dead');
  const names = await addZones('stuck', 300, ['dead']);
  const { page } = await dashboard.open('/', stack.operatorToken);
  await expectText(page, '1 sick node, at least 20 stuck zones');
  expect(await page.getByRole('main').getByRole('link').first().innerText()).toBe('dead-1');
  await page
    .getByRole('region', { name: 'Stuck zones' })
    .getByRole('link', { name: 'dead-1' })
    .first()
    .click();
  await expectText(page, 'It has no poll on record');
  await expectText(page, 'Behind since');
  await expectText(page, '300 zones');
  for (const first of [100, 200]) {
    await button(page, 'Next').click();
    await eventually(async () =>
      expect(await firstCells(page, 'Zones')).toEqual(names.slice(first, first + 100)),
    );
  }

  const link = page.getByRole('link', { name: names[280] });
  await link.scrollIntoViewIfNeeded();
  const top = await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => resolve(scrollY))),
  );
  await link.click();
  await expectText(page, 'is not propagated');
  await page.goBack();
  await link.waitFor();
  await eventually(async () => expect(await page.evaluate(() => scrollY)).toBe(top));
  expect(top).toBeGreaterThan(1000);

  await page.goto('/zones?stuck=true&search=stuck-398');
  await eventually(async () => expect(await firstCells(page, 'Zones')).toEqual(['stuck-398.test']));
});

test('a record is found by its exact name first, and by its value', async () => {
  const { stack } = dashboard;
  const { zone } = await setScene(stack);
  const add = (name: string, value = '192.0.2.1', type = 'A') => ({ op: 'add', name, type, value });
  const changes = Array.from({ length: 300 }, (_, place) => add(`shop${place}-www`));
  changes.push(add('www'), add('www', 'text', 'TXT'), add('mail', '203.0.113.9'));
  await stack.request('POST', `${zone.path}/changes`, { body: { changes } });
  const { page } = await dashboard.open(`${zonePath(stack.org, zone.name, 'records')}?search=www`);
  await eventually(async () =>
    expect((await firstCells(page, 'Records')).slice(0, 3)).toEqual(['www', 'www', 'shop0-www']),
  );
  await page.getByRole('searchbox').fill('203.0.113');
  await eventually(async () => expect(await firstCells(page, 'Records')).toEqual(['mail']));

  for (const limit of [1, 2, 200]) {
    const found = [];
    const request = {
      params: { org: stack.org, zone: zone.id },
      query: { find: limit > 2 ? 'www' : 'WWW', limit },
    };
    for await (const { name, type } of stack.client.list('listRecords', request))
      found.push(`${name}/${type}`);
    expect([found.length, new Set(found).size]).toEqual([302, 302]);
  }
});

test("an edit tells of somebody else's value and replaces it, and hides no line break", async () => {
  const { stack } = dashboard;
  const { zone } = await setScene(stack);
  await zone.change('v=spf1 a -all');
  const { page } = await dashboard.open(zonePath(stack.org, zone.name, 'records'));
  await button(page, 'Edit @/TXT').click();
  await page.getByLabel('Value', { exact: true }).fill('v=spf1 mx -all');
  await zone.change('v=spf1 ip4:192.0.2.1 -all\n');
  await page.keyboard.press('Enter');
  await expectText(
    page,
    'Somebody else has changed this record set to "v=spf1 ip4:192.0.2.1 -all\\n"',
  );
  expect(await page.getByRole('list', { name: 'Differences' }).innerText()).toContain(
    '192.0.2.1 -all\\n',
  );
  await button(page, 'Apply').click();
  await expectText(page, 'Version 4');
  expect((await stack.request('GET', `${zone.path}/records/@/TXT`)).body.content).toEqual([
    'v=spf1 mx -all',
  ]);
});

test('a drain is shown before it is changed, and the fleet is filtered by drain and by exact pool', async () => {
  const { stack } = dashboard;
  const [node] = await Promise.all(
    ['eu', 'eu-west'].map((pool) => ScriptedNode.create(stack, `${pool}-1`, pool)),
  );
  await drain(stack, node, 'New disk');
  const { page } = await dashboard.open('/pools', stack.operatorToken);
  const listed = () =>
    eventually(async () => expect(await readNodes(page)).toMatchObject([{ Node: 'eu-1' }]));
  await page.getByRole('link', { name: 'eu', exact: true }).click();
  await listed();
  await page.goto('/fleet');
  await button(page, 'Drained 1').click();
  await listed();

  await page.getByRole('link', { name: 'eu-1' }).click();
  await page.route('**/resume', (route) => route.abort(), { times: 1 });
  await button(page, 'Resume').click();
  await expectText(page, 'The request to resume was not confirmed');
  await button(page, 'Change the drain').click();
  const dialog = page.getByRole('dialog');
  expect(await dialog.innerText()).toMatch(/It is drained already.*New disk/);
  await page.getByLabel('For how long').fill('30');
  await expectText(page, 'Give a unit');
  expect(await button(dialog, 'Drain').isDisabled()).toBe(true);
  await page.getByLabel('For how long').fill('8h');
  await expectText(page, 'It ends at about');
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });
  await button(page, 'Resume').waitFor();
  expect([await focusOf(page), await page.getByRole('alert').count()]).toEqual(['H1', 0]);
  const { maintenance } = await stack.operator.call('getNode', { params: { node: node.id } });
  expect([
    maintenance.reason,
    Math.round((Date.parse(maintenance.until) - Date.now()) / 3_600_000),
  ]).toEqual(['New disk', 8]);
});

test('the focus stays on the page after Pause and Abort', async () => {
  const { stack } = dashboard;
  const { zone, startRollout } = await setRolloutScene(stack, 'focused');
  const rollout = await startRollout();
  const { page } = await dashboard.open(zonePath(stack.org, zone.name, `rollouts/${rollout.id}`));
  await button(page, 'Pause').press('Enter');
  await eventually(async () => expect(await button(page, 'Resume').isEnabled()).toBe(true));
  expect(await focusOf(page)).not.toBe('BODY');
  await button(page, 'Abort').press('Enter');
  await button(page.getByRole('dialog'), 'Abort').press('Enter');
  await button(page, 'Promote').waitFor({ state: 'detached' });
  await eventually(async () => expect(await focusOf(page)).toBe('H1'));
});

test("a dead link leaves the tab's sign-in as it was", async () => {
  const { page } = await dashboard.open('/');
  await expectText(page, 'deploy · write');
  await page.goto('/audit#token=dead');
  await expectText(page, 'You are signed in with your earlier token');
  await page.reload();
  await expectText(page, 'deploy · write');
});
