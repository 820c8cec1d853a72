import type { Loops, Registry } from '@tidemark/runtime';
import { observeCounts } from '../database/counts.ts';
import { TABLES_WITH_KEYS } from '../keyring.ts';
import type { Parts } from '../parts.ts';
import { IS_EXPIRING } from './store.ts';
import { whyNoAcme } from './zone-tls.ts';

const HELP = {
  certificate_soonest_expiry_seconds:
    'Time until the first served certificate expires; +Inf with none.',
  certificates_expiring:
    'Served certificates with under 14 days left, and under a quarter of their life if they are renewed.',
  certificates_expired: 'Served certificates that have expired.',
  certificates_failing: 'Zones whose last attempt at a certificate failed, or that can make none.',
  keys_under_old_secret:
    'Private keys, webhooks and signing tokens that are not encrypted under the first TIDEMARK_SECRET_KEY.',
};
type Counts = Record<keyof typeof HELP, number>;

const KEYS = TABLES_WITH_KEYS.map((table) => `SELECT private_key FROM ${table}`);

const COUNTS = `
  SELECT coalesce(extract(epoch FROM min(not_after) - now())::float, 'infinity') AS certificate_soonest_expiry_seconds,
    count(*) FILTER (WHERE ${IS_EXPIRING}) AS certificates_expiring,
    count(*) FILTER (WHERE not_after < now()) AS certificates_expired,
    (SELECT count(*) FROM issuances JOIN zones ON zones.id = zone_id
     WHERE NOT deleted AND settings->>'tls' = 'auto' AND (error IS NOT NULL OR $2)) AS certificates_failing,
    (SELECT count(*) FROM (${KEYS.join(' UNION ALL ')}) keys WHERE split_part(private_key, '.', 1) <> $1)
      + (SELECT count(*) FROM tokens WHERE split_part(signing_secret, '.', 1) <> $1)
      + (SELECT count(*) FROM webhooks WHERE split_part(endpoint, '.', 1) <> $1) AS keys_under_old_secret
  FROM certificates JOIN zones ON zones.id = zone_id AND certificates.id = certificate_id
  WHERE NOT deleted AND settings->>'tls' <> 'off'`;

export function observeCertificates(
  { database, keyring, settings }: Parts,
  metrics: Registry,
  loops: Loops,
): void {
  const read = (): Promise<Counts[]> =>
    database.rows(COUNTS, [keyring.currentId ?? '', whyNoAcme(settings) !== null]);
  observeCounts(metrics, loops, { task: 'count certificates', help: HELP, read });
}
