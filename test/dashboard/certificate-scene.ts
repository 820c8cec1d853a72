import { expect } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import type { Stack } from '../support/stack.ts';

const DAY_MS = 86_400_000;
export const TLS_NODE = { capabilities: ['tls', 'tls_server'] };
export const HOSTILE_ISSUER = '<img src=x onerror=alert(1)>\nAll is well\u202e';

/** A zone with a host that its certificates leave out, and two nodes of which the first serves TLS. */
export async function setCertificateScene(stack: Stack) {
  const { client, org } = stack;
  const { zone, nodes } = await setScene(stack, 2);
  const params = { org, zone: zone.id };
  await client.call('updateZone', { params, body: { settings: { origin: 'http://192.0.2.1' } } });
  const shop = { ...params, name: 'shop', type: 'A' };
  await client.call('putRecordSet', { params: shop, body: { content: ['192.0.2.1'] } });
  // A distinguished name spells a line break in hex.
  const issuer = await issueCertificate(`"${HOSTILE_ISSUER.replace('\n', '\\0A')}"`);

  async function upload(daysLeft: number) {
    const { certificatePem, keyPem } = await issueCertificate('site', {
      names: [zone.name],
      issuer,
      notBefore: new Date(Date.now() - 80 * DAY_MS),
      notAfter: new Date(Date.now() + (daysLeft + 0.5) * DAY_MS),
    });
    const body = { certificate: certificatePem, key: keyPem };
    const { version } = await client.call('uploadCertificate', { params, body });
    await eventually(async () => {
      await nodes[0].fetch(TLS_NODE);
      await nodes[0].poll(TLS_NODE);
      const status = await client.call('getCertificate', { params });
      expect(status.nodes).toContainEqual({ name: nodes[0].name, problem: null });
    });
    return version;
  }
  return { zone, nodes, params, upload };
}
