import type { SettingsChange, WafMatch } from '@tidemark/contracts';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { zonePath } from '../support/browser.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { expectText, useDashboard } from './harness.ts';
import { matchOf, reportMatches, requestId } from './waf-scene.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const dashboard = useDashboard();

async function setWafScene() {
  const { stack } = dashboard;
  const { zone, node } = await setScene(stack);
  const params = { org: stack.org, zone: zone.id };
  return {
    node,
    params,
    path: (section = 'waf') => zonePath(stack.org, zone.name, section),
    report: (matches: WafMatch[]) => reportMatches(stack, node, zone.id, matches),
    set: (settings: SettingsChange) =>
      stack.client.call('updateZone', { params, body: { settings } }),
    versions: async () => (await stack.client.call('listVersions', { params })).items,
  };
}

function request(page: Page, number: number) {
  return page.getByRole('article', { name: `Request ${requestId(number)}` });
}

function dialogButton(page: Page, name: string) {
  return page.getByRole('dialog').getByRole('button', { name });
}

function expectDiff(page: Page, lines: string[]) {
  const rows = page.getByRole('list', { name: 'Differences' }).first().getByRole('listitem');
  const expected = lines.map((line) => expect.stringContaining(line));
  return eventually(async () => expect(await rows.allTextContents()).toEqual(expected));
}

test('a read token sees events arrive, as text, and can search but not allow', async () => {
  const { operator, org } = dashboard.stack;
  const scene = await setWafScene();
  const known = { rule: 942100, path: '/find', field: 'ARGS:q' };
  await scene.set({ waf_mode: 'detect', max_body_mb: 50, waf_exclusions: [known] });
  const body = { name: 'wall', role: 'read' } as const;
  const { token } = await operator.call('createOrgToken', { params: { org }, body });
  const { page } = await dashboard.open(scene.path('settings'), token);
  await expectText(page, 'WAF mode\ndetect\nWAF exclusions\n1 exclusion\nLargest body\n50 MB');
  await page.getByRole('link', { name: 'WAF' }).click();
  await expectText(page, 'No recent events');

  await scene.report([
    matchOf(1, { rule: 941100 }),
    matchOf(2, { blocked: false, rule: 7, path: '/a\n\u202e', field: MARKUP, message: MARKUP }),
    matchOf(3, { path: '/long…' }),
    matchOf(1),
  ]);
  await request(page, 1).waitFor();
  expect(await request(page, 1).getByRole('listitem').allTextContents()).toEqual([
    'Rule 942100SQL injectionARGS:qExcluded',
    'Rule 941100SQL injectionARGS:q',
  ]);
  const hostile = await request(page, 2).textContent();
  expect(hostile).toContain('DetectedGET /a\\n\\u202e');
  expect(hostile).toContain(`${scene.node.name} · ${requestId(2)}Rule 7${MARKUP}${MARKUP}`);
  expect(hostile).toContain("Rule 7 is the operator's own");
  expect(await request(page, 3).textContent()).toContain('The path was cut short');
  expect(await page.getByRole('main').locator('img, button').count()).toBe(0);

  const search = page.getByRole('searchbox');
  await search.fill('12345');
  await expectText(page, 'That is not a request id');
  await search.fill(requestId(9));
  await expectText(page, 'This zone has no event with that request id');
  await search.fill(` ${requestId(3).toUpperCase()}`);
  await page.reload();
  await request(page, 3).waitFor();
  expect(await page.getByRole('article').count()).toBe(1);
});

test('allows all of a request’s matches once, through another’s change and lost answers', async () => {
  const scene = await setWafScene();
  // The page's 100 events end between the two matches of request 1.
  const newer = Array.from({ length: 99 }, () => matchOf(2));
  await scene.report([matchOf(1, { rule: 941100, field: null }), matchOf(1)]);
  await scene.report(newer);
  const { page } = await dashboard.open(scene.path());
  await expectText(page, 'Older ones are left out');
  await request(page, 1).getByRole('button', { name: 'Allow' }).dblclick();
  const added = ['rule 941100 at /find', 'rule 942100 in ARGS:q at /find'];
  await expectDiff(page, added);
  await expectText(page, 'The visitor chose the path and the field');
  await page.getByLabel('Reason').fill('A harmless search');

  await scene.set({ waf_exclusions: [{ rule: 930100 }] });
  await dialogButton(page, 'Allow').dblclick();
  await expectText(page, 'The zone changed while you were reading');
  await expectText(page, 'This makes version 3');

  await page.route('**/v1/**', async (route) => {
    if (route.request().method() !== 'POST') return route.continue();
    await route.fetch();
    return route.abort();
  });
  await dialogButton(page, 'Allow').click();
  await expectText(page, 'It may have taken effect all the same');
  await page.unrouteAll({ behavior: 'wait' });
  await dialogButton(page, 'Send again').dblclick();
  await page.waitForURL(/propagation/);
  const [latest] = await scene.versions();
  expect(latest).toMatchObject({ version: 3, reason: 'A harmless search' });
  expect(page.url()).toContain(`?change_id=${latest.change_id}`);
  await page.getByRole('link', { name: 'History' }).click();
  await expectDiff(page, added);

  await page.getByRole('link', { name: 'WAF' }).click();
  const remove = page.getByRole('button', { name: 'Remove rule 930100 at any path' });
  await remove.click();
  await dialogButton(page, 'Cancel').click();
  await eventually(async () => expect(await remove.and(page.locator(':focus')).count()).toBe(1));
  await remove.click();
  await dialogButton(page, 'Remove').click();
  await page.waitForURL(/propagation/);
  expect((await scene.versions())[0].diff.settings).toEqual([
    { name: 'waf_exclusions', before: 'rule 930100 at any path', after: null },
  ]);
});

test('offers a rollout when the policy requires one, and warns before aborting one', async () => {
  const scene = await setWafScene();
  const requireRollouts = (require_rollouts: boolean) =>
    dashboard.stack.client.call('setZoneRolloutPolicy', {
      params: scene.params,
      body: { require_rollouts },
    });
  await scene.report([matchOf(1, { rule: 941100 }), matchOf(1), matchOf(2, { path: '/b' })]);
  const { page } = await dashboard.open(scene.path());
  await request(page, 1).getByRole('button', { name: 'Allow' }).click();
  await expectText(page, 'This makes version 2');
  await requireRollouts(true);
  await dialogButton(page, 'Allow').click();
  await expectText(page, 'The policy requires a rollout');
  await dialogButton(page, 'Start rollout').click();
  await page.waitForURL(/rollouts\//);
  await expectDiff(page, ['rule 941100 in ARGS:q at /find', 'rule 942100 in ARGS:q at /find']);
  expect(await scene.versions()).toHaveLength(1);

  await requireRollouts(false);
  await page.getByRole('link', { name: 'WAF' }).click();
  await request(page, 2).getByRole('button', { name: 'Allow' }).click();
  await expectText(page, 'This aborts rollout');
});
