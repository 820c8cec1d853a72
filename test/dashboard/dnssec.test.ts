import { expect, test } from 'vitest';
import { zonePath } from '../support/browser.ts';
import { query } from '../support/query.ts';
import { expectText, findViolations, useDashboard } from './harness.ts';

const dashboard = useDashboard();

test('the page follows the stages, and signatures that run out need attention', async () => {
  const { client, operator, org, databaseUrl } = dashboard.stack;
  const params = { org, zone: 'signed.example' };
  await client.call('createZone', { params, body: { name: params.zone } });
  await operator.call('createNode', { body: { name: 'silent' } });
  const { page } = await dashboard.open(zonePath(org, params.zone, 'dnssec'));
  await expectText(page, 'The zone is not signed');
  await client.call('updateZone', { params, body: { settings: { dnssec: 'on' } } });
  await expectText(page, 'It waits for silent.');
  await expectText(page, 'Leave it as it is');
  expect(await findViolations(page)).toEqual([]);

  const stage = `dnssec = jsonb_set(dnssec, '{stage}', '"awaiting_ds"')`;
  await query(databaseUrl, `UPDATE zones SET ${stage}; UPDATE dnssec_checks SET notes = NULL`);
  await expectText(page, (await client.call('getDnssec', { params })).ds[0]);
  await query(databaseUrl, 'UPDATE dnssec_checks SET confirmed_until = now()');
  await expectText((await dashboard.open(`/orgs/${org}/overview`)).page, '1 signed zone at risk');
});
