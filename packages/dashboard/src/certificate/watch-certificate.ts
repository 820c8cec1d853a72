import type { AttemptOptions, TidemarkClient } from '@tidemark/client';
import { type CertificateStatus, withDefaults } from '@tidemark/contracts';
import type { ZoneRef } from '../paths.ts';
import { type Expiry, expiryOf } from './expiry.ts';

export interface WatchedCertificate {
  status: CertificateStatus;
  forceHttps: boolean;
  /** Null without a certificate. */
  expiry: Expiry | null;
}

export async function readCertificate(
  client: TidemarkClient,
  params: ZoneRef,
  attempt: AttemptOptions,
): Promise<WatchedCertificate> {
  const [status, { settings }] = await Promise.all([
    client.call('getCertificate', { params, ...attempt }),
    client.call('getZone', { params, ...attempt }),
  ]);
  const isRenewed = status.tls === 'auto' && status.certificate?.source === 'acme';
  const expiry = status.certificate && expiryOf(status.certificate, Date.now(), isRenewed);
  return { status, forceHttps: withDefaults(settings).force_https, expiry };
}
