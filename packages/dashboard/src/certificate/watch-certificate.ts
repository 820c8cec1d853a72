import type { TidemarkClient } from '@tidemark/client';
import { type CertificateStatus, withDefaults } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import type { ZoneRef } from '../paths.ts';
import { type Expiry, expiryOf } from './expiry.ts';

const REFRESH_MS = 2000;
const ANSWER_LIMIT_MS = 6000;

export interface WatchedCertificate {
  status: CertificateStatus;
  forceHttps: boolean;
  /** Null without a certificate. */
  expiry: Expiry | null;
}

export async function* watchCertificate(
  client: TidemarkClient,
  params: ZoneRef,
  signal: AbortSignal,
): AsyncGenerator<WatchedCertificate> {
  // Retries would leave a stale answer on screen while the server is unreachable.
  const request = { params, signal, retries: 0, timeoutMs: ANSWER_LIMIT_MS };
  while (!signal.aborted) {
    const [status, { settings }] = await Promise.all([
      client.call('getCertificate', request),
      client.call('getZone', request),
    ]);
    const expiry = status.certificate && expiryOf(status.certificate, Date.now());
    yield { status, forceHttps: withDefaults(settings).force_https, expiry };
    await pause(REFRESH_MS, signal);
  }
}
