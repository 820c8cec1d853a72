import type { ReactNode } from 'react';
import type { Accent } from '../ui/accent.ts';
import { FAULT, SUCCESS, WARNING } from '../ui/accent.ts';
import { Banner } from '../ui/banner.tsx';
import type { Expiry } from './expiry.ts';
import type { WatchedCertificate } from './watch-certificate.ts';

export const EXPIRY_ACCENTS: Record<Expiry['state'], Accent> = {
  valid: SUCCESS,
  near: WARNING,
  expired: FAULT,
};

export function ExpiryWarning({ status, expiry }: WatchedCertificate): ReactNode {
  if (expiry === null || expiry.state === 'valid') return null;
  const isExpired = expiry.state === 'expired';
  const title = `The certificate ${isExpired ? 'has expired' : 'expires soon'}`;
  return (
    <Banner role="alert" accent={EXPIRY_ACCENTS[expiry.state]} title={title}>
      {isExpired ? 'Browsers refuse it. ' : `${expiry.label}. `}
      {status.tls === 'custom' && (
        <>
          It does not renew by itself: replace it with <code>tidemark ctl certs upload</code>.
        </>
      )}
    </Banner>
  );
}
