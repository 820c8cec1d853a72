import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { readVerdict, zonePath } from '../support/browser.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { button, expectText, findViolations, useDashboard } from './harness.ts';

const dashboard = useDashboard();

const inDialog = (page: Page, name: string) => button(page.getByRole('dialog'), name);

async function openZone(section: string, changes: object[] = []) {
  const { stack } = dashboard;
  const scene = await setScene(stack);
  await stack.request('POST', `${scene.zone.path}/changes`, { body: { changes } });
  const { page } = await dashboard.open(zonePath(stack.org, scene.zone.name, section));
  const versions = async () =>
    (await stack.request('GET', `${scene.zone.path}/versions`)).body.items;
  return { ...scene, page, versions };
}

function hosts(count: number) {
  return Array.from({ length: count }, (_, place) => ({
    op: 'add',
    name: `h${place}`,
    type: 'A',
    value: '192.0.2.1',
  }));
}

test('a record is found, edited through a refusal, added to and deleted', async () => {
  const texts = ['one', 'two words'].map((value) => ({
    op: 'add',
    name: 'www',
    type: 'TXT',
    value,
  }));
  const { page, zone, versions } = await openZone('records', [...hosts(150), ...texts]);
  async function findWww() {
    await page.getByRole('link', { name: 'Records' }).click();
    await page.getByRole('searchbox').fill(`WWW.${zone.name}.`);
  }
  await findWww();
  await button(page, 'Edit www/TXT').waitFor();
  expect(await page.getByRole('table').getByRole('listitem').allTextContents()).toEqual([
    'one',
    'two words',
  ]);

  await button(page, 'Add a record').click();
  await page.getByLabel('Name', { exact: true }).fill('www');
  await page.getByLabel('Value').fill('192.0.2.999');
  expect(await findViolations(page)).toEqual([]);
  await inDialog(page, 'Review').click();
  await expectText(page, 'This change cannot be made');
  await inDialog(page, 'Back').click();
  await page.getByLabel('Value').fill('192.0.2.9');
  await page.keyboard.press('Enter');
  await expectText(page, 'www 300 A 192.0.2.9');
  await page.getByLabel('Reason').fill('New host');
  expect(await findViolations(page)).toEqual([]);
  await inDialog(page, 'Apply').click();
  expect(await readVerdict(page)).toBe('Version 3 is not propagated');

  await findWww();
  await button(page, 'Edit www/TXT').click();
  await inDialog(page, 'Remove value 1').click();
  await page.getByLabel('TTL').fill('1h');
  await inDialog(page, 'Review').click();
  await inDialog(page, 'Apply').click();
  await readVerdict(page);
  await findWww();
  await button(page, 'Delete www/A').click();
  await inDialog(page, 'Delete').click();
  await readVerdict(page);
  expect((await versions()).slice(0, 3)).toMatchObject([
    { diff: { records: [{ type: 'A', after: null }] } },
    { diff: { records: [{ after: { ttl: 3600, content: ['two words'] } }] } },
    { reason: 'New host' },
  ]);
});

test('settings go out as a rollout, and keep what somebody else changed meanwhile', async () => {
  const { page, zone, versions } = await openZone('settings');
  await button(page, 'Edit').click();
  await page.getByLabel('WAF level').selectOption('high');
  expect(await findViolations(page)).toEqual([]);
  await dashboard.stack.request('PATCH', zone.path, { body: { settings: { max_body_mb: 5 } } });
  await inDialog(page, 'Review').click();
  await page.getByLabel('as a rollout').check();
  await inDialog(page, 'Start rollout').click();
  await page.waitForURL(/rollouts\//);
  const diff = page.getByRole('list', { name: 'Differences' }).getByRole('listitem');
  await eventually(async () =>
    expect(await diff.allTextContents()).toEqual([
      '−removed waf_level medium',
      '+added waf_level high',
    ]),
  );
  expect(await versions()).toHaveLength(2);
});

test('hosts are edited on top of what somebody else listed meanwhile', async () => {
  const { page, zone } = await openZone('settings');
  await button(page, 'Edit').click();
  for (const [place, name] of ['api', 'mail'].entries()) {
    await inDialog(page, 'Add a host').click();
    await page
      .getByLabel(`Host ${place + 1}`)
      .first()
      .fill(name);
  }
  await page.getByLabel('Own origin 1').fill('https://api.example.net');
  await page.getByLabel('DNS only').last().check();
  expect(await findViolations(page)).toEqual([]);
  const other = { name: 'shop', proxy: false };
  await dashboard.stack.request('PATCH', zone.path, { body: { settings: { hosts: [other] } } });
  await inDialog(page, 'Review').click();
  await inDialog(page, 'Apply').click();
  await eventually(async () => {
    const { body } = await dashboard.stack.request('GET', zone.path);
    const own = [
      { name: 'api', origin: 'https://api.example.net' },
      { name: 'mail', proxy: false },
    ];
    expect(body.settings.hosts).toEqual([...own, other]);
  });
});

test('a rollback is made once, through a double click and a lost answer, and cannot be left meanwhile', async () => {
  const { page, versions } = await openZone('history', hosts(1));
  await button(page, 'Roll back to version 1').click();
  await expectText(page, 'This makes version 3');
  const held = [];
  await page.route('**/rollback', (route) => void held.push(route));
  await inDialog(page, 'Roll back').dblclick();
  await eventually(() => expect(held).toHaveLength(1));
  await page.keyboard.press('Escape');
  expect(await inDialog(page, 'Cancel').isDisabled()).toBe(true);

  await held[0].fetch();
  await page.route('**/rollback', (route) => route.abort());
  await held[0].abort();
  await expectText(page, 'It may have taken effect');
  await page.unrouteAll();
  await inDialog(page, 'Send again').click();
  expect(await readVerdict(page)).toBe('Version 3 is not propagated');
  expect(await versions()).toHaveLength(3);
});

test('a rollback to no pools warns, and does not end in green', async () => {
  const { page, zone, node, pool } = await openZone('history');
  await zone.setPools([]);
  await zone.setPools([pool]);
  await button(page, 'Roll back to version 2').click();
  await expectText(page, `Take care. This leaves ${zone.name} on no node`);
  await inDialog(page, 'Roll back').click();
  await readVerdict(page);
  await node.sync();
  await expectText(page, 'is propagated: the zone is withdrawn.');
  expect(
    await page.getByRole('region', { name: 'Verdict' }).locator('[data-tone=good]').count(),
  ).toBe(0);
  await page.goto(`/zones?search=${zone.name}`);
  await page.getByRole('table').getByText('No pools', { exact: true }).waitFor();
  expect(await page.getByRole('table').locator('[data-tone=good]').count()).toBe(0);
  await page.goto('/');
  await expectText(page, 'it has no pools, so no node serves it');
});

test('a diff of 900 sets can be read to its end in the history, a rollback and a rollout', async () => {
  const { page, zone } = await openZone('history', hosts(900));
  async function expectWhole(within) {
    const lines = within.getByRole('list', { name: 'Differences' }).getByRole('listitem');
    await eventually(async () => {
      const more = within.getByRole('button', { name: /^Show / });
      if (await more.count()) await more.click({ timeout: 1000 });
      expect(new Set(await lines.allTextContents()).size).toBe(900);
    });
  }
  await button(page, 'Roll back to version 1').click();
  await expectWhole(page.getByRole('dialog'));
  await inDialog(page, 'Cancel').click();
  await expectWhole(page.getByRole('article', { name: 'Version 2' }));

  const changes = hosts(900).map((edit) => ({ ...edit, value: '192.0.2.2' }));
  await dashboard.stack.request('POST', `${zone.path}/rollouts`, { body: { changes } });
  await page.getByRole('link', { name: 'Rollouts' }).click();
  await expectWhole(page.getByRole('article').filter({ hasText: '192.0.2.2' }));
});

test("the outcome of a request is told even after leaving by the browser's Back", async () => {
  const { page, zone } = await openZone('records', hosts(1));
  await page.getByRole('link', { name: 'History' }).click();
  await button(page, 'Roll back to version 1').click();
  const held = [];
  await page.route('**/rollback', (route) => void held.push(route));
  await inDialog(page, 'Roll back').click();
  await eventually(() => expect(held).toHaveLength(1));
  await page.goBack();
  await page.getByRole('heading', { name: 'Records' }).waitFor();
  await held[0].continue();
  await expectText(page, `You left during the request to change ${zone.name}. It succeeded.`);
  expect(page.url()).toMatch(/records$/);
});

test('an edit keeps a value added meanwhile, and says that it aborted a rollout begun meanwhile', async () => {
  const { page, zone, versions } = await openZone('records', hosts(1));
  const { request } = dashboard.stack;
  const adding = (value: string) => ({ body: { changes: [{ ...hosts(1)[0], value }] } });
  await button(page, 'Edit h0/A').click();
  await page.getByLabel('TTL').fill('60');
  await request('POST', `${zone.path}/changes`, adding('192.0.2.2'));
  await inDialog(page, 'Review').click();
  await page.getByLabel('Reason').waitFor();
  const { body: rollout } = await request('POST', `${zone.path}/rollouts`, adding('192.0.2.3'));
  await inDialog(page, 'Apply').click();
  await expectText(page, `The change did more than was shown. This aborts rollout ${rollout.id}`);
  const [{ diff }] = await versions();
  expect(diff.records[0].after).toEqual({ ttl: 60, content: ['192.0.2.1', '192.0.2.2'] });
});

test('a record is found by part of its Unicode name', async () => {
  const { page } = await openZone('records', [...hosts(1), { ...hosts(1)[0], name: 'bücher' }]);
  await button(page, 'Edit h0/A').waitFor();
  await page.getByRole('searchbox').fill('üch');
  await button(page, 'Edit h0/A').waitFor({ state: 'detached' });
  await button(page, 'Edit xn--bcher-kva/A').waitFor();
});

test('a preview that failed can be tried again, and is gone at once when the choice changes', async () => {
  const { page } = await openZone('records', hosts(1));
  await page.route('**/changes?*', (route) => route.abort());
  await button(page, 'Delete h0/A').click();
  await expectText(page, 'This could not be loaded');
  expect(await inDialog(page, 'Delete').isDisabled()).toBe(true);
  await page.unrouteAll();
  await inDialog(page, 'Try again').click();
  await expectText(page, 'This makes version 3');

  const held = [];
  await page.route('**/rollouts?*', (route) => void held.push(route));
  await page.getByLabel('as a rollout').check();
  await eventually(() => expect(held).toHaveLength(1));
  expect(await page.getByRole('dialog').innerText()).not.toContain('This makes version');
  expect(await inDialog(page, 'Delete').isDisabled()).toBe(true);
  await held[0].continue();
  await inDialog(page, 'Start rollout').waitFor();
});
