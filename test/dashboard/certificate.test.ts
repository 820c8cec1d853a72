import { freePort } from '@tidemark/embedded';
import { expect, test } from 'vitest';
import { zonePath } from '../support/browser.ts';
import { setCertificateScene } from './certificate-scene.ts';
import { expectText, useDashboard } from './harness.ts';

// Nothing listens there, so every order fails.
const directory = `http://127.0.0.1:${await freePort()}/dir`;
const dashboard = useDashboard({ TIDEMARK_ACME_DIRECTORY: directory });

test('follows a certificate from off to failing issuance, and no rollback restores one', async () => {
  const { client, operator, org } = dashboard.stack;
  const { zone, nodes, params, upload } = await setCertificateScene(dashboard.stack);
  const path = zonePath(org, zone.name, 'tls');
  const { page } = await dashboard.open(path);
  const renew = page.getByRole('button', { name: 'Renew now' });
  await expectText(page, `zones set ${zone.name} tls=auto`);

  const first = await upload(60);
  await upload(5);
  await expectText(page, 'The certificate expires soon. 5 days left.');
  await expectText(page, '<img src=x onerror=alert(1)>\\nAll is well\\u202e');
  await expectText(page, `shop.${zone.name}`);
  await expectText(page, 'Served by 1 of 2 nodes');
  expect(await page.getByRole('table').innerText()).toContain(nodes[1].name);
  expect(await page.locator('main img').count()).toBe(0);
  expect(await renew.count()).toBe(0);

  await page.getByRole('link', { name: 'History' }).click();
  await expectText(page, 'certificate fingerprint');
  await page.getByRole('button', { name: `Roll back to version ${first}` }).click();
  await expectText(page, 'There is nothing to change');
  await expectText(page, 'never brings back an earlier certificate');

  await client.call('updateZone', { params, body: { settings: { tls: 'auto' } } });
  await page.goBack();
  await expectText(page, 'Issuance is failing');
  const [answer] = await Promise.all([page.waitForResponse('**/certificate/renew'), renew.click()]);
  expect(answer.status()).toBe(200);
  await expectText(page, 'attempts in a row have failed');

  const body = { name: 'reader', role: 'read' } as const;
  const { token } = await operator.call('createOrgToken', { params: { org }, body });
  const { page: reader } = await dashboard.open(path, token);
  await reader.clock.setFixedTime(Date.now() + 6 * 86_400_000);
  await expectText(reader, 'The certificate has expired');
  expect(await reader.getByRole('button', { name: 'Renew now' }).count()).toBe(0);
});
