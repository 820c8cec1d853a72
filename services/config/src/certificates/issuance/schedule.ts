import { backoffMs } from '@tidemark/timing';
import type { ChainFacts } from '../x509.ts';

// Lifetimes differ and are falling, so these go by the share of a certificate's life.

type Validity = Pick<ChainFacts, 'not_before' | 'not_after'>;

const FIRST_RETRY_MS = 10_000;
const LONGEST_RETRY_MS = 6 * 3_600_000;
const LONGEST_RENEWAL_INFO_AGE_MS = 6 * 3_600_000;

function lifeMsOf({ not_before, not_after }: Validity): number {
  return not_after.getTime() - not_before.getTime();
}

function leftMsOf({ not_after }: Validity): number {
  return not_after.getTime() - Date.now();
}

export function usualRenewalOf(certificate: Validity): Date {
  return new Date(certificate.not_after.getTime() - lifeMsOf(certificate) / 3);
}

/** From here on, no node that is behind may hold a renewal back. */
export function isAboutToExpire(certificate: Validity): boolean {
  return leftMsOf(certificate) < lifeMsOf(certificate) / 6;
}

export function renewalInfoLifeMsOf(certificate: Validity): number {
  return Math.min(LONGEST_RENEWAL_INFO_AGE_MS, lifeMsOf(certificate) / 10);
}

/** A CA that wants every new certificate renewed at once would otherwise be asked without end. */
export function notWhileNew(suggested: Date, certificate: Validity): Date {
  const earliestMs = certificate.not_before.getTime() + renewalInfoLifeMsOf(certificate);
  return new Date(Math.max(suggested.getTime(), earliestMs));
}

/** Short enough to leave several more attempts before the certificate expires. */
export function withinLifeMs(waitMs: number, certificate: Validity | undefined): number {
  const leftMs = certificate ? leftMsOf(certificate) : 0;
  return leftMs > 0 ? Math.min(waitMs, Math.max(leftMs / 10, 1000)) : waitMs;
}

export function retryDelayMs(failures: number, certificate: Validity | undefined): number {
  return withinLifeMs(backoffMs(failures, FIRST_RETRY_MS, LONGEST_RETRY_MS), certificate);
}
