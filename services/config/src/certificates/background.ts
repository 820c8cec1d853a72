import type { Logger } from '@tidemark/runtime';
import type { Lease } from '../database/lease.ts';
import type { CertificateParts } from '../parts.ts';
import { removeExpiredChallenges } from './challenges.ts';
import { Authority } from './issuance/authority.ts';
import { Issuer } from './issuance/issuer.ts';
import { whyNoAcme } from './zone-tls.ts';

const LOOK_FOR_WORK_MS = 500;
const CLEAN_UP_MS = 60_000;

export function startCertificateWork(parts: CertificateParts, lease: Lease, logger: Logger): void {
  lease.run({ task: 'remove old ACME challenges', everyMs: CLEAN_UP_MS }, () =>
    removeExpiredChallenges(parts),
  );
  if (whyNoAcme(parts.settings)) return;
  const issuer = new Issuer(parts, new Authority(parts), logger);
  lease.run({ task: 'order certificates', everyMs: LOOK_FOR_WORK_MS }, (term) =>
    issuer.startDue(term),
  );
}
