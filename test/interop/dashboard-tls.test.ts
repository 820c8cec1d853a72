import { freePort } from '@tidemark/embedded';
import { afterAll, expect, test } from 'vitest';
import { sceneOn } from '../certificates/scene.ts';
import { expectText, useDashboard } from '../dashboard/harness.ts';
import { startOrigin } from '../edges/real-edge.ts';
import { zonePath } from '../support/browser.ts';
import { startPebble } from './pebble.ts';

const dnsPort = await freePort();
const pebble = await startPebble(dnsPort);
afterAll(() => pebble.stop());
const dashboard = useDashboard({
  NODE_EXTRA_CA_CERTS: pebble.caFile,
  TIDEMARK_ACME_DIRECTORY: pebble.directory,
});
const { startNode, createSite, ctl } = sceneOn(() => dashboard.stack);

test('the TLS page follows an issuance, and stays true while the node rejects other settings', async () => {
  const { stack } = dashboard;
  await startNode('asked', 'tls', (edge) => ({
    nsd: { listen: `127.0.0.1:${dnsPort}` },
    nginx: { ...edge.tlsNginx, max_body_mb: 20 },
  }));
  const deep = Array.from({ length: 100 }, (_, place) => `a.deep-${place}`);
  const site = await createSite('page.example', 'tls', await startOrigin(), ['www', ...deep]);
  const { page } = await dashboard.open(zonePath(stack.org, 'page.example', 'tls'));
  await expectText(page, 'TLS is off');
  await ctl('zones set page.example tls=auto --yes');
  await expectText(page, 'Served by 1 of 1 node');
  await expectText(page, 'Show 88 more');
  expect((await page.getByText('Served by').boundingBox()).y).toBeLessThan(
    page.viewportSize().height,
  );

  const { certificate } = await site.status();
  for (const setting of ['max_body_mb=100', 'origin=http://10.0.0.1']) {
    const { output } = await ctl(`zones set page.example ${setting} --yes --wait --fail-fast`);
    expect(output).toContain('rejected');
    expect((await site.status()).nodes).toEqual([{ name: 'asked', problem: null }]);
  }
  await page.reload();
  await expectText(page, 'Served by 1 of 1 node');
  await page.getByRole('link', { name: 'History' }).click();
  await expectText(page, `certificate fingerprint ${certificate.fingerprint}`);
});

test('the TLS page tells why an issuance fails', async () => {
  // The CA asks another server than this node's.
  await startNode('unasked', 'astray', ({ nsd, tlsNginx }) => ({ nsd, nginx: tlsNginx }));
  const site = await createSite('astray.example', 'astray', await startOrigin());
  const { page } = await dashboard.open(zonePath(dashboard.stack.org, 'astray.example', 'tls'));
  await ctl('zones set astray.example tls=auto --yes');
  await expectText(page, 'Issuance is failing');
  await expectText(page, (await site.status()).issuance.error);
  await expectText(page, 'none yet');
});
