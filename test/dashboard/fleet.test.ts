import { expect, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { readNodes, readVerdict, zonePath } from '../support/browser.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { startReceiver } from '../teams/receiver.ts';
import { button, expectText, findViolations, useDashboard } from './harness.ts';
import { setRolloutScene } from './rollout-scene.ts';
import { matchOf, reportMatches } from './waf-scene.ts';

const dashboard = useDashboard({ TIDEMARK_WEBHOOK_ALLOW: '127.0.0.1' });

/** Of its three nodes, one has the change, one rejects it and one is revoked. */
async function setTroubledScene() {
  const { stack } = dashboard;
  const scene = await setScene(stack, 3);
  const [well, picky, revoked] = scene.nodes;
  await stack.operator.call('revokeNode', { params: { node: revoked.id } });
  const version = await scene.zone.change();
  await well.sync({ expectNews: true });
  await picky.sync({
    rejected: [{ zone_id: scene.zone.id, version, serving_version: 1, reason: 'bad zone' }],
  });
  return { ...scene, well, picky, revoked };
}

test('the overview leads from a sick node to its zones, and the node can be drained and resumed', async () => {
  const { stack } = dashboard;
  const { page } = await dashboard.open('/', stack.operatorToken);
  await expectText(page, 'Nothing needs attention');
  const { zone, picky, revoked, pool } = await setTroubledScene();
  const lacked = await addZone(stack, 'lacked.test', [pool]);
  await expectText(page, `${picky.name} (rejected version 2: bad zone)`);
  expect(await page.getByRole('region', { name: 'Stuck zones' }).innerText()).not.toContain(
    lacked.name,
  );

  await page
    .getByRole('region', { name: 'Sick nodes' })
    .getByRole('link', { name: picky.name })
    .click();
  expect(await page.getByRole('table', { name: 'Zones' }).innerText()).toMatch(
    /pool-1.test\s+acme\s+Rejecting.*bad zone.*lacked.test\s+acme\s+Pending/s,
  );
  await button(page, 'Drain').click();
  await page.getByLabel('Reason').fill('Patching');
  await page.keyboard.press('Enter');
  await expectText(page, '(Patching)');
  expect((await zone.propagation()).propagated).toBe(true);
  await button(page, 'Resume').click();
  await eventually(async () => expect((await zone.propagation()).propagated).toBe(false));

  await page.getByRole('link', { name: zone.name }).click();
  expect(await readVerdict(page)).toBe('Version 2 is not propagated');
  expect(await readNodes(page)).toContainEqual(
    expect.objectContaining({ Node: revoked.name, Desired: '–' }),
  );

  await page.goto('/fleet?sort=status');
  await expectText(page, 'zones are rejected by 1 node');
  expect(await readNodes(page)).toMatchObject([
    { Status: 'Rejecting' },
    { Status: 'Pending' },
    { Status: 'Revoked', 'Behind by': '–' },
  ]);
  await button(page, 'Rejecting 1').click();
  await eventually(async () => expect(await readNodes(page)).toMatchObject([{ Node: picky.name }]));
  await page.getByRole('link', { name: 'Audit log' }).click();
  await page.getByLabel('Action').selectOption('node.drained');
  await expectText(page, 'reason: Patching');
});

test("an organisation's overview has only its own, and nothing of the nodes' faults", async () => {
  const { stack } = dashboard;
  await ScriptedNode.create(stack, 'never-1', 'theirs');
  await stack.operator.call('createOrg', { body: { name: 'rival' } });
  await stack.operator.call('createZone', {
    params: { org: 'rival' },
    body: { name: 'rival.test', pools: ['theirs'] },
  });
  const { node, pool } = await setScene(stack);
  await node.poll({ error: 'cannot load secret.test' });
  await ScriptedNode.create(stack, 'never-2', pool);

  const { page } = await dashboard.open('/');
  await expectText(page, 'never-2 (has no poll on record)');
  const { stdout } = await runCommand(['ctl', 'attention'], stack.ctlEnv);
  expect(stdout).toMatch(/^node +never-2 .* has no poll on record$/m);
  expect(stdout + (await page.content())).not.toMatch(/rival|never-1|secret/);

  const { page: fleet } = await dashboard.open(`/fleet?search=${node.name}`, stack.operatorToken);
  await eventually(async () =>
    expect(await readNodes(fleet)).toMatchObject([{ Status: 'Faulty' }]),
  );
});

test('every page passes axe and fits, wide and narrow, light and dark', async () => {
  const { stack } = dashboard;
  const { zone, picky, well } = await setTroubledScene();
  const staged = await setRolloutScene(stack, 'staged');
  const rollout = await staged.startRollout();
  const validity = {
    notBefore: new Date(Date.now() - 80 * 86_400_000),
    notAfter: new Date(Date.now() + 86_400_000),
  };
  const { certificatePem: certificate, keyPem: key } = await issueCertificate('site', {
    names: [zone.name],
    ...validity,
  });
  await stack.request('PUT', `${zone.path}/certificate`, { body: { certificate, key } });
  await reportMatches(stack, well, zone.id, [matchOf(1)]);
  const { id } = await stack.operator.call('createWebhook', {
    body: { url: (await startReceiver()).url },
  });
  await stack.operator.call('testWebhook', { params: { webhook: id } });

  const inZone = (section: string) => zonePath(stack.org, zone.name, section);
  const pages = {
    '/': /Active rollouts\s.*staged.test.*Expiring certificates\s.*It needs replacing/s,
    '/zones': /Stuck/,
    '/orgs': /default/,
    '/orgs/acme': /Stuck/,
    '/fleet': /Rejecting/,
    [`/fleet/${picky.name}`]: /bad zone/,
    '/pools': /default/,
    '/audit': /webhook.created/,
    '/webhooks': /Delivered/,
    '/tokens': /deploy/,
    '/no/such/page': /no such page/,
    [inZone('propagation')]: /not propagated/,
    [inZone('history')]: /Current/,
    [inZone('records')]: /edit 1/,
    [inZone('waf')]: /942100/,
    [inZone('tls')]: /expires soon/,
    [inZone('settings')]: /Zone id/,
    [zonePath(stack.org, staged.zone.name, 'rollouts')]: /origin/,
    [zonePath(stack.org, staged.zone.name, `rollouts/${rollout.id}`)]: /Rollout id/,
  };
  const { page } = await dashboard.open('/', null);
  await expectText(page, 'Sign in to Tidemark');
  const faults = await findViolations(page);
  await page.goto(`/#token=${stack.operatorToken}`);
  for (const [path, content] of Object.entries(pages)) {
    await page.goto(path);
    await eventually(async () => expect(await page.getByRole('main').innerText()).toMatch(content));
    for (const [width, colorScheme] of [
      [1280, 'light'],
      [768, null],
      [320, 'dark'],
    ] as const) {
      await page.setViewportSize({ width, height: 900 });
      if (colorScheme) await page.emulateMedia({ colorScheme });
      const found = [
        ...(await findCramped(page)),
        ...(colorScheme ? await findViolations(page) : []),
      ];
      faults.push(...found.map((fault) => `${path} at ${width}: ${fault}`));
    }
  }
  expect(faults).toEqual([]);
});

/** Links and buttons beyond the screen's edge, and rows whose name has next to no room. */
function findCramped(page): Promise<string[]> {
  return page.evaluate(() => {
    const boxes = (selector: string) =>
      [...document.querySelectorAll(selector)].map((element) => ({
        text: element.textContent,
        box: element.getBoundingClientRect(),
      }));
    return [
      ...boxes('html, a, button').filter(({ box }) => box.right > innerWidth),
      ...boxes('td[data-label]:first-child').filter(({ box }) => box.width < 100),
    ].map(({ text }) => `cramped: ${text.slice(0, 40)}`);
  });
}

test('a failed poll far down the fleet keeps the place and the focus', async () => {
  const { stack } = dashboard;
  for (let number = 1; number <= 80; number++)
    await ScriptedNode.create(stack, `idle-${number}`, 'idle');
  const { page } = await dashboard.open('/fleet?search=idle', stack.operatorToken);
  const last = page.getByRole('link', { name: 'idle-80' });
  await eventually(async () => {
    await page.mouse.wheel(0, 5000);
    await last.focus({ timeout: 200 });
  });
  const place = () =>
    page.evaluate(() => [
      Math.round(document.activeElement.getBoundingClientRect().top / 50),
      document.activeElement.textContent,
    ]);
  await eventually(async () =>
    expect(
      await page.evaluate(() => document.documentElement.scrollHeight - innerHeight - scrollY),
    ).toBeLessThan(2),
  );
  const before = await place();

  await page.route('**/v1/fleet', (route) => route.abort());
  await expectText(page, 'Lost contact');
  expect((await page.getByRole('alert').boundingBox()).y).toBeGreaterThan(0);
  await page.unrouteAll();
  await eventually(async () => expect(await place()).toEqual(before));
});
