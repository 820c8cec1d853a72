import { expect, onTestFinished, test } from 'vitest';
import { startForTest } from '../agent/folder-node.ts';
import { realEdge } from '../edges/real-edge.ts';
import { Daemons } from '../operations/support/daemons.ts';
import { startNginx } from '../operations/support/nginx.ts';
import { launchBrowser, openDashboard } from '../support/browser.ts';
import { addZone } from '../support/scene.ts';
import { startStack } from '../support/stack.ts';
import { button, expectText, findViolations } from './harness.ts';

test('behind the shipped ingress, a stuck zone is followed to its fix on a real edge', async () => {
  const daemons = new Daemons();
  onTestFinished(() => daemons.stop());
  const stack = await startStack({ separate: true });
  daemons.onStop(stack.stop);
  const replicas = Object.entries(stack.services).map(([name, replica]) => [name, [replica]]);
  const { url } = await startNginx(daemons, Object.fromEntries(replicas));
  const browser = await launchBrowser();
  daemons.onStop(() => browser.close());

  const edge = await realEdge();
  const { token } = await stack.operator.call('createNode', {
    body: { name: 'mad-1', pool: 'eu' },
  });
  startForTest({ url: stack.url, token, state: edge.state, nsd: edge.nsd });
  await addZone(stack, 'example.com', ['default']);

  const server = { url, token: stack.operatorToken };
  const { page, problems } = await openDashboard(browser, server, '/', { ignoreHTTPSErrors: true });
  await expectText(page, 'there is no node in its pools (default)');
  await page.getByRole('link', { name: 'example.com' }).click();
  await page.getByRole('link', { name: 'Settings' }).click();
  await button(page, 'Edit').click();
  await page.getByLabel('eu', { exact: true }).check();
  await button(page, 'Review').click();
  await button(page, 'Apply').click();
  await expectText(page, 'Version 2 is propagated');

  await page.getByRole('link', { name: 'Records' }).click();
  await button(page, 'Add a record').click();
  await page.getByLabel('Name', { exact: true }).fill('www');
  await page.getByLabel('Value').fill('192.0.2.7');
  await button(page, 'Review').click();
  await button(page, 'Apply').click();
  await expectText(page, 'Version 3 is propagated');
  expect(await edge.lookUp('www.example.com')).toBe('192.0.2.7');
  expect(await findViolations(page)).toEqual([]);

  await page.getByRole('table').getByRole('link', { name: 'mad-1' }).click();
  await expectText(page, 'Synced');
  await page.getByRole('link', { name: 'Overview' }).click();
  await expectText(page, 'Nothing needs attention');

  await stack.services.propagation.stop();
  await expectText(page, 'Not known: the propagation service does not answer.');
  expect(await page.getByRole('region', { name: 'Active rollouts' }).innerText()).toContain('None');
  expect(problems).toEqual([]);
});
