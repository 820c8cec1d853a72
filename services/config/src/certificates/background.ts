import type { Logger } from '@tidemark/runtime';
import type { Lease } from '../database/lease.ts';
import { TABLES_WITH_KEYS } from '../keyring.ts';
import type { CertificateParts } from '../parts.ts';
import { removeExpiredChallenges } from './challenges.ts';
import { Authority } from './issuance/authority.ts';
import { Issuer } from './issuance/issuer.ts';
import { whyNoAcme } from './zone-tls.ts';

const LOOK_FOR_WORK_MS = 500;
const REENCRYPT_MS = 5000;
const CLEAN_UP_MS = 60_000;

export function startCertificateWork(parts: CertificateParts, lease: Lease, logger: Logger): void {
  const { database, keyring, settings } = parts;
  lease.run({ task: 'remove old ACME challenges', everyMs: CLEAN_UP_MS }, () =>
    removeExpiredChallenges(parts),
  );
  lease.run({ task: 'encrypt keys anew', everyMs: REENCRYPT_MS }, async () => {
    for (const table of TABLES_WITH_KEYS)
      await keyring.reencryptSome(database, table, 'private_key');
  });
  if (whyNoAcme(settings)) return;
  const issuer = new Issuer(parts, new Authority(parts), logger);
  lease.run({ task: 'order certificates', everyMs: LOOK_FOR_WORK_MS }, (term) =>
    issuer.startDue(term),
  );
}
