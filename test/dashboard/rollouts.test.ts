import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { readNodes, readVerdict, zonePath } from '../support/browser.ts';
import { eventually } from '../support/processes.ts';
import { expectText, useDashboard } from './harness.ts';
import { setRolloutScene } from './rollout-scene.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const dashboard = useDashboard({ TIDEMARK_LAGGING_AFTER: '2h', TIDEMARK_OFFLINE_AFTER: '3h' });

function rolloutPath(zone: { name: string }, rollout: { id: string }) {
  return zonePath(dashboard.stack.org, zone.name, `rollouts/${rollout.id}`);
}

function button(page: Page, name: string) {
  return page.getByRole('group', { name: 'Actions' }).getByRole('button', { name });
}

/** Each gate as its name, its result and its evidence, with the colour of the result. */
function readGates(page: Page, wave: number) {
  return page
    .getByRole('article', { name: `Wave ${wave}` })
    .locator('dl > div')
    .evaluateAll((rows) =>
      rows.map((row) => [
        ...[...row.children].map((cell) => cell.textContent),
        row.querySelector('[data-tone]').dataset.tone,
      ]),
    );
}

function recordPosts(page: Page) {
  const actions: string[] = [];
  page.on('request', (request) => {
    if (request.method() === 'POST') actions.push(request.url().split('/').at(-1));
  });
  return actions;
}

test('follows a rollout from the propagation page, through its waves, to its version', async () => {
  const { stack } = dashboard;
  const { zone, nodes, startRollout } = await setRolloutScene(stack, 'good');
  const rollout = await startRollout({ reason: MARKUP, waves: ['1', '50%', '100%'] });
  const { page } = await dashboard.open(zonePath(stack.org, zone.name));
  await expectText(page, 'A rollout is running. Its change is not a version yet');
  await page.getByRole('link', { name: 'Trial' }).waitFor();
  expect((await readNodes(page)).map((row) => row.Node)).toEqual(['good-1Trial', 'good-2']);

  await page.getByRole('link', { name: 'See the rollout' }).click();
  await expectText(page, 'Running, in wave 1 of 3');
  await expectText(page, 'Wave 1 is baking: 59 min');
  const gates = [
    ['Applied', 'Passed', '1 of 1 confirmed', 'good'],
    ['Checks', 'Passed', 'good-1: GET / gave 200; it gave 200 before', 'good'],
    ['Traffic', 'Skipped', 'Proves nothing: no traffic', 'neutral'],
  ];
  await eventually(async () => expect(await readGates(page, 1)).toEqual(gates));
  for (const text of [MARKUP, 'deploy', 'origin https://new-1.example.net', 'Not reached yet']) {
    await expectText(page, text);
  }
  await expectText(page, 'Waves of 1, 50%, 100%, each watched for 1 h');

  const sent = recordPosts(page);
  await button(page, 'Pause').dblclick();
  await expectText(page, 'Paused by deploy');
  expect(await page.getByRole('timer').count()).toBe(0);
  // The second click of a double click that began before the button was enabled.
  await button(page, 'Resume').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expectText(page, 'Paused in wave 1 of 3');
  expect(sent).toEqual(['pause']);
  await button(page, 'Resume').dblclick();
  await expectText(page, 'Wave 3 is baking');
  await expectText(page, 'Not needed: earlier waves had enough nodes');
  expect(await page.getByRole('article', { name: 'Wave 3' }).innerText()).toContain(nodes[1].name);

  await button(page, 'Promote').dblclick();
  await page.getByLabel('Reason').fill('looks fine');
  await page.getByRole('dialog').getByRole('button', { name: 'Promote' }).dblclick();
  await expectText(page, 'Completed as version 2');
  await expectText(page, 'Promoted by deploy: looks fine');
  expect(sent).toEqual(['pause', 'resume', 'promote']);
  expect(await page.getByRole('group', { name: 'Actions' }).count()).toBe(0);

  await page.getByRole('link', { name: 'Is version 2 everywhere?' }).click();
  expect(page.url()).toContain(`change_id=${(await rollout.read()).change_id}`);
  await expectText(page, 'Version 2 is propagated');
  expect(await page.getByRole('note').count()).toBe(0);
  await page.getByRole('link', { name: 'History' }).click();
  await page.getByRole('link', { name: 'Made by a rollout' }).click();
  expect(page.url()).toBe(stack.url + rolloutPath(zone, rollout));
});

test('a failed rollout shows its evidence as text on a phone, and stays in the list', async () => {
  const { stack } = dashboard;
  const { zone, canary, startRollout } = await setRolloutScene(stack, 'bad');
  canary.result = { status: 0, before: 200, error: `${MARKUP}\u202e${'x'.repeat(150)}` };
  await (await startRollout({ reason: 'first try' })).reach({ withdrawn: true });
  await startRollout({ changes: [{ op: 'add', name: 'a', type: 'TXT', value: 'b' }] });

  const phone = { viewport: { width: 360, height: 800 } };
  const path = zonePath(stack.org, zone.name, 'rollouts');
  const { page } = await dashboard.open(path, stack.token, phone);
  const listed = () => page.getByRole('article').getByRole('link').allTextContents();
  await eventually(async () => expect(await listed()).toEqual(['No reason given', 'first try']));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await page.getByRole('link', { name: 'first try' }).click();
  await expectText(page, 'Never reached');
  await expectText(page, 'Aborted and withdrawn');
  const evidence = expect.stringContaining(`bad-1: GET / gave no answer (${MARKUP}\\u202exxx`);
  expect((await readGates(page, 1))[1]).toEqual(['Checks', 'Failed', evidence, 'bad']);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('a read token gets no buttons, and an unknown rollout is not found', async () => {
  const { stack } = dashboard;
  const { zone, startRollout } = await setRolloutScene(stack, 'read');
  const body = { name: 'wall', role: 'read' } as const;
  const reader = await stack.operator.call('createOrgToken', { params: { org: stack.org }, body });
  const { page } = await dashboard.open(rolloutPath(zone, await startRollout()), reader.token);
  await expectText(page, 'Running, in wave 1 of 2');
  expect(await page.getByRole('main').getByRole('button').count()).toBe(0);

  await page.goto(rolloutPath(zone, { id: 'nonsense' }));
  await expectText(page, 'Not found');
});

describe('sending', () => {
  test('cannot be cancelled, and a lost answer is not called a failure', async () => {
    const { stack } = dashboard;
    const { zone, canary, startRollout } = await setRolloutScene(stack, 'lost');
    const rollout = await startRollout();
    const { page } = await dashboard.open(rolloutPath(zone, rollout));
    await expectText(page, 'Wave 1 is baking');
    await canary.stop();

    const held = [];
    await page.route('**/abort', (route) => void held.push(route));
    const dialog = page.getByRole('dialog');
    await button(page, 'Abort').click();
    // Escape comes as soon after the submission as a browser could deliver it.
    await dialog.getByLabel('Reason').evaluate(async (input: HTMLInputElement) => {
      input.focus();
      input.form.requestSubmit();
      await Promise.resolve();
      input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
    });
    await eventually(() => expect(held).toHaveLength(1));
    expect(await dialog.count()).toBe(1);
    await page.keyboard.press('Enter');
    await page.keyboard.press('Escape');
    await page.mouse.click(5, 300);
    for (const name of ['Cancel', 'Close', 'Abort']) {
      expect(await dialog.getByRole('button', { name }).isDisabled()).toBe(true);
    }

    await held[0].fetch();
    await held[0].abort();
    await expectText(page, 'The request to abort was not confirmed. It may have taken effect');
    await expectText(page, 'The rollout is aborted now. Aborted by deploy');
    expect(held).toHaveLength(1);
    await dialog.getByRole('button', { name: 'Back to the rollout' }).click();
    const state = await page.getByRole('region', { name: 'State' }).innerText();
    expect(state).toMatch(/^Aborted, but not withdrawn yet.*lost-1$/s);

    await page.getByRole('link', { name: 'Propagation' }).click();
    expect(await readVerdict(page)).toBe('Version 1 is not propagated');
    await expectText(page, 'An aborted rollout is not withdrawn yet.');
    await page.getByRole('link', { name: 'Trial' }).click();
    canary.start();
    await expectText(page, 'Aborted and withdrawn');
  });

  test('a promotion that comes too late is refused, with the cause', async () => {
    const { zone, startRollout } = await setRolloutScene(dashboard.stack, 'late');
    const rollout = await startRollout();
    const { page } = await dashboard.open(rolloutPath(zone, rollout));
    await page.route('**/promote', async (route) => {
      await rollout.act('abort', 'by a colleague');
      await route.continue();
    });
    await button(page, 'Promote').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Promote' }).click();
    await expectText(page, 'The request to promote was refused. The rollout is aborted already.');
    expect((await zone.propagation()).desired_version).toBe(1);
  });
});

test('shows no evidence without propagation, and nothing at all without config', async () => {
  const { zone, startRollout } = await setRolloutScene(dashboard.stack, 'stale');
  const { page } = await dashboard.open(rolloutPath(zone, await startRollout()));
  const text = () => page.getByRole('main').innerText();
  await expectText(page, 'Wave 1 is baking');

  await page.route('**/propagation?*', (route) => route.fulfill({ status: 502 }));
  await expectText(page, 'The evidence is out of date');
  expect(await text()).not.toMatch(/Passed|baking|Live/);
  expect(await button(page, 'Abort').isEnabled()).toBe(true);

  await page.route('**/v1/**', (route) => route.abort());
  await expectText(page, 'Lost contact with the server');
  expect(await text()).not.toMatch(/Running|Abort|Live/);

  await page.unrouteAll();
  await expectText(page, 'Wave 1 is baking');
});

test('the settings show the policy, and the history a change that skipped it', async () => {
  const { stack } = dashboard;
  const { zone, params } = await setRolloutScene(stack, 'policy', 1);
  const { page } = await dashboard.open(zonePath(stack.org, zone.name, 'settings'));
  await expectText(page, 'not required');
  await stack.client.call('setZoneRolloutPolicy', { params, body: { require_rollouts: true } });
  await page.reload();
  await expectText(page, 'required for changes of settings, by the zone’s policy');

  const body = { settings: { origin: 'https://fix.example.net' }, now: true, reason: 'outage' };
  await stack.client.call('updateZone', { params, body });
  await page.getByRole('link', { name: 'History' }).click();
  const entry = (name: string) => page.getByRole('article', { name }).innerText();
  expect(await entry('Version 2')).toContain('Skipped the required rollout with --now');
  expect(await entry('Version 1')).not.toContain('rollout');
});
