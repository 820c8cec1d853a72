import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { readVerdict, zonePath } from '../support/browser.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { startReceiver } from '../teams/receiver.ts';
import { button, expectText, findViolations, useDashboard } from './harness.ts';
import { setRolloutScene } from './rollout-scene.ts';

const dashboard = useDashboard({ TIDEMARK_WEBHOOK_ALLOW: '127.0.0.1' });

const inDialog = (page: Page, name: string) => button(page.getByRole('dialog'), name);
const secretOf = (page: Page, name: string) =>
  page.getByRole('group', { name }).locator('code').innerText();

async function issue(body: object) {
  const { operator, org } = dashboard.stack;
  return operator.call('createOrgToken', {
    params: { org },
    body: { name: 'given', role: 'write', ...body },
  });
}

test('an organisation makes and deletes a token, and an expired one says so', async () => {
  const { stack } = dashboard;
  await issue({ name: 'old', expires_in: '1ms' });
  const { page } = await dashboard.open('/tokens');
  await page.getByRole('row', { name: /old.*Expired/ }).waitFor();
  await button(page, 'Create a token').click();
  await page.getByLabel('Name').fill('certbot');
  await page.getByLabel('Role').selectOption('write');
  await page.getByLabel('Only these zones').fill('münchen.example');
  await page.getByLabel('Expires in').fill('90');
  expect(await inDialog(page, 'Create').isDisabled()).toBe(true);
  await page.getByLabel('Expires in').fill('90d');
  expect(await findViolations(page)).toEqual([]);
  await inDialog(page, 'Create').click();
  const token = await secretOf(page, 'Token');
  const whoami = () => stack.request('GET', '/v1/whoami', { token });
  expect((await whoami()).body).toMatchObject({
    name: 'certbot',
    role: 'write',
    zones: ['xn--mnchen-3ya.example'],
  });
  await inDialog(page, 'Done').click();
  await expectText(page, 'münchen.example xn--mnchen-3ya.example');

  await button(page, 'Delete certbot').click();
  await inDialog(page, 'Delete').click();
  await eventually(async () => expect((await whoami()).status).toBe(401));
});

test('a webhook is made, disabled by a 410, turned on by a test, seen by the operator and deleted', async () => {
  const { stack } = dashboard;
  const receiver = await startReceiver(410);
  const { page } = await dashboard.open('/webhooks');
  await button(page, 'Create a webhook').click();
  await page.getByLabel('URL').fill(receiver.url);
  expect(await findViolations(page)).toEqual([]);
  await inDialog(page, 'Create').click();
  expect(await secretOf(page, 'Signing secret')).toMatch(/^whsec_/);
  await inDialog(page, 'Done').click();
  const { zone, node } = await setScene(stack);
  await expectText(page, 'It is disabled');

  const { page: operator } = await dashboard.open('/webhooks', stack.operatorToken);
  await operator.getByRole('row', { name: /acme.*127.0.0.1.*Disabled/ }).waitFor();
  await zone.change();
  await node.sync({ expectNews: true });
  receiver.status = 204;
  await button(page, 'Send a test').click();
  await page.getByText('It is disabled').waitFor({ state: 'detached' });
  await zone.change();
  await node.sync({ expectNews: true });
  await receiver.hears('zone.propagated', zone.name);
  expect(receiver.requests.map(({ body }) => JSON.parse(body).data.version)).toEqual([
    1,
    undefined,
    3,
  ]);

  await button(page, 'Delete').click();
  await inDialog(page, 'Delete').click();
  await expectText(page, 'There are no webhooks yet');
});

test('a zone is created, imported into, deleted, restored and moved', async () => {
  const { stack } = dashboard;
  const { pool } = await setScene(stack);
  const { page } = await dashboard.open('/orgs/acme', stack.operatorToken);
  await button(page, 'Create a zone').click();
  await page.getByLabel('Name').fill('grün.example');
  await page.getByRole('dialog').getByLabel(pool).check();
  expect(await findViolations(page)).toEqual([]);
  await inDialog(page, 'Create').click();
  expect(await readVerdict(page)).toBe('Version 1 is not propagated');
  expect(await page.title()).toContain('grün.example (xn--grn-ioa.example)');

  async function review(text: string) {
    await page.getByRole('link', { name: 'Records' }).click();
    await button(page, 'Import a zone file').click();
    const file = { name: 'db.zone', mimeType: 'text/plain', buffer: Buffer.from(`\ufeff${text}`) };
    await page.getByLabel('Zone file', { exact: true }).setInputFiles(file);
    await inDialog(page, 'Review').click();
  }
  await review(Array.from({ length: 300 }, (_, place) => `h${place} 60 A 192.0.2.1\r\n`).join(''));
  await expectText(page, '300 added');
  for (const element of [page.getByText('300 added'), inDialog(page, 'Import')])
    expect((await element.boundingBox()).y).toBeLessThan(page.viewportSize().height - 20);
  await inDialog(page, 'Import').click();
  await expectText(page, 'Version 2 is');
  await review('h1 60 A 192.0.2.1\n');
  await expectText(page, "deletes 299 of the zone's 300 records");
  await inDialog(page, 'Cancel').click();

  await page.getByRole('link', { name: 'Settings' }).click();
  await button(page, 'Delete').click();
  expect(await inDialog(page, 'Review').isDisabled()).toBe(true);
  await page.getByLabel('Type its name').fill('grün.example');
  await inDialog(page, 'Review').click();
  await inDialog(page, 'Delete the zone').click();
  await button(page, 'Restore it').click();
  await inDialog(page, 'Restore').click();
  await expectText(page, 'Version 4 is');

  await stack.operator.call('createOrg', { body: { name: 'heir' } });
  await page.getByRole('link', { name: 'Settings' }).click();
  await button(page, 'Move').click();
  await page.getByLabel('The organisation that gets it').fill('heir');
  await inDialog(page, 'Review').click();
  await inDialog(page, 'Move').click();
  await expectText(page, 'Version 5 is');
  const moved = await stack.operator.call('getZone', {
    params: { org: 'heir', zone: 'grün.example' },
  });
  expect(moved).toMatchObject({ record_count: 300, pools: [pool] });
});

test("a rollout's plan and reason are kept through Back", async () => {
  const { stack } = dashboard;
  const { zone, params } = await setRolloutScene(stack, 'planned');
  const { page } = await dashboard.open(zonePath(stack.org, zone.name, 'settings'));
  await button(page, 'Edit').click();
  await page.getByLabel('WAF level').selectOption('high');
  await inDialog(page, 'Review').click();
  await page.getByLabel('as a rollout').check();
  await page.getByLabel('Waves').fill('50%, 10%');
  await expectText(page, '10% does not grow from 50%');
  await page.getByLabel('Waves').fill('1, 75%');
  await page.getByLabel('Watch each for').fill('2m');
  await page.getByLabel('Pause after each wave').check();
  await page.getByLabel('Reason').fill('Careful');
  await inDialog(page, 'Back').click();
  await inDialog(page, 'Review').click();
  await inDialog(page, 'Start rollout').click();
  await expectText(page, 'Rollout id');
  const [rollout] = (await stack.client.call('listRollouts', { params })).items;
  expect(rollout).toMatchObject({ reason: 'Careful', bake_seconds: 120, manual: true });
  expect(rollout.waves.map(({ size }) => size).slice(0, 2)).toEqual(['1', '75%']);
});

test('each kind of token gets only the buttons that work for it', async () => {
  const { stack } = dashboard;
  const { zone, params, canary, startRollout } = await setRolloutScene(stack, 'rights');
  const changes = ['www', '_acme-challenge'].map(
    (name) => ({ op: 'add', name, type: 'TXT', value: 'v' }) as const,
  );
  await stack.client.call('changeZone', { params, body: { changes } });
  const rollout = await startRollout();
  const inZone = (section: string) => zonePath(stack.org, zone.name, section);
  const pages = {
    [inZone('records')]: '_acme-challenge',
    [inZone('history')]: 'Current',
    [inZone('settings')]: 'Zone id',
    [inZone(`rollouts/${rollout.id}`)]: 'Rollout id',
    '/orgs/acme': zone.name,
  };
  async function buttonsOf(token: string, more = {}) {
    const { page } = await dashboard.open('/', token);
    const labels = [];
    for (const [path, content] of Object.entries({ ...pages, ...more })) {
      await page.goto(path);
      await expectText(page, content);
      const buttons = page.getByRole('main').getByRole('button');
      labels.push(
        ...(await buttons.evaluateAll((all) =>
          all.map((each) => each.ariaLabel ?? each.textContent),
        )),
      );
    }
    return labels;
  }
  const { token } = await issue({ records: ['_acme-challenge*/TXT'] });
  expect(await buttonsOf(token)).toEqual([
    'Add a record',
    'Edit _acme-challenge/TXT',
    'Delete _acme-challenge/TXT',
  ]);
  const reader = await stack.operator.call('createReaderToken', { body: { role: 'read' } });
  const fleet = { [`/fleet/${canary.name}`]: 'Node id', '/orgs': 'acme', '/tokens': 'deploy' };
  expect(await buttonsOf(reader.token, fleet)).toEqual([]);

  const { page } = await dashboard.open('/orgs', stack.operatorToken);
  await button(page, 'Edit acme').click();
  await page.getByLabel('It is suspended').check();
  expect(await findViolations(page)).toEqual([]);
  await inDialog(page, 'Save').click();
  await expectText(page, 'Suspended');
  expect(await buttonsOf(stack.token, { '/tokens': 'has suspended acme' })).toEqual([]);
});
