import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readVerdict, zonePath } from '../support/browser.ts';
import { button, expectText, findViolations, useDashboard } from './harness.ts';

const dashboard = useDashboard();

test("a bundle's pages show its files and their diffs, and nothing about DNS", async () => {
  const { client, org } = dashboard.stack;
  const params = { org, zone: 'haproxy' };
  const files = [{ path: 'conf.d/a.cfg', content: 'same\n  old\n' }];
  await client.call('createZone', { params, body: { name: 'haproxy', kind: 'files', files } });
  const content = 'same\n  <b>new</b>\n';
  await client.call('changeZone', { params, body: { files: [{ ...files[0], content }] } });

  const { page } = await dashboard.open(zonePath(org, 'haproxy', 'files'));
  const downloading = page.waitForEvent('download');
  await button(page, 'Download conf.d/a.cfg').click();
  expect(readFileSync(await (await downloading).path(), 'utf8')).toBe(content);
  const landmarks = {
    Files: 'SHA-256',
    Settings: 'Zone id',
    Propagation: 'no node in its pools',
    History: 'No reason given',
  };
  for (const [name, text] of Object.entries(landmarks)) {
    await page.getByRole('link', { name, exact: true }).click();
    await expectText(page, text);
    expect(await page.locator('body').innerText()).not.toMatch(/WAF|TLS|Records|Serial|cache/);
    expect(await findViolations(page)).toEqual([]);
  }

  const lines = page.getByRole('article', { name: 'Version 2' }).getByRole('listitem');
  expect((await lines.allTextContents()).slice(1)).toEqual([
    '@@ -1,2 +1,2 @@',
    ' same',
    '-  old',
    '+  <b>new</b>',
  ]);
  await button(page, 'Roll back to version 1').click();
  await page.getByRole('dialog').getByText('-  <b>new</b>').waitFor();
  await button(page.getByRole('dialog'), 'Roll back').click();
  expect(await readVerdict(page)).toBe('Version 3 is not propagated');
});
