import { listSome, type SettingsChange, withDefaults, type ZoneDiff } from '@tidemark/contracts';
import { covers, HOST_TYPES, isHostName } from '@tidemark/dns';
import { invalid, ProblemError, type Settings } from '@tidemark/runtime';
import type { Queries, Transaction } from '../database/database.ts';
import type { Draft, NewCertificate } from '../zones/drafts.ts';
import { listedHostsOf, proxyFilter, readHosts } from '../zones/hosts.ts';
import { diffLists } from '../zones/settings.ts';
import type { Challenge, ZoneRow } from '../zones/zone-store.ts';
import { findCertificate, forgetKeys, saveCertificate } from './store.ts';

// The part that TLS has in every change of a zone.

/** Why this control plane cannot order certificates, or null. */
export function whyNoAcme({ acmeDirectory, secretKeys }: Settings): string | null {
  const missing = [
    ...(acmeDirectory ? [] : ['TIDEMARK_ACME_DIRECTORY']),
    ...(secretKeys.length > 0 ? [] : ['TIDEMARK_SECRET_KEY']),
  ];
  if (missing.length === 0) return null;
  return `tls=auto needs ${missing.join(' and ')}, which the operator has not set for the config service.`;
}

export function checkAutoIsPossible(settings: Settings, change: SettingsChange | undefined): void {
  const why = change?.tls === 'auto' && whyNoAcme(settings);
  if (why) throw new ProblemError('not_configured', why);
}

/** Null unless the change turns a stored certificate back on that has expired meanwhile. */
async function findExpiry(database: Queries, zone: ZoneRow, next: ZoneRow): Promise<string | null> {
  const isTurnedOn = withDefaults(zone.settings).tls === 'off' && next.settings.tls === 'custom';
  if (!isTurnedOn || next.certificate_id !== zone.certificate_id) return null;
  const stored = await findCertificate(database, zone);
  if (!stored || stored.not_after > new Date()) return null;
  return `The zone's certificate expired at ${stored.not_after.toISOString()}. Upload a new one.`;
}

/** Throws if the settings could not work. Returns the notices. */
export async function reviewTls(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
  draft: Draft,
): Promise<string[]> {
  const { tls, force_https } = withDefaults(next.settings);
  if (draft.settings?.tls === 'custom' && !next.certificate_id) {
    const message = 'custom is set by uploading a certificate (`certs upload`)';
    throw invalid([{ field: 'settings.tls', message }]);
  }
  if (force_https && tls === 'off') {
    throw invalid([{ field: 'settings.force_https', message: 'must be false while tls is off' }]);
  }
  const expiry = await findExpiry(database, zone, next);
  // A rollback may be the way out of something worse.
  if (expiry && !draft.rolledBackTo) throw new ProblemError('invalid_request', expiry);
  if (expiry) return [expiry];
  return [...modeNotices(zone, next), ...(await hostNotices(database, zone, next, draft))];
}

function modeNotices(zone: ZoneRow, next: ZoneRow): string[] {
  const [before, after] = [withDefaults(zone.settings).tls, withDefaults(next.settings).tls];
  if (before !== 'auto' && after === 'auto') {
    return [
      'HTTPS begins once a certificate has been issued, as a later version. `certs show` follows that.',
    ];
  }
  const keepsOrdered =
    before === 'auto' && after === 'custom' && zone.certificate_id === next.certificate_id;
  return keepsOrdered ? ['The zone keeps its present certificate, which will not be renewed.'] : [];
}

/** Says which names become public, and which hosts get no certificate so that theirs do not. */
async function hostNotices(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
  { records = [] }: Draft,
): Promise<string[]> {
  if (next.settings.tls !== 'auto' || next.deleted) return [];
  const wasAuto = zone.settings.tls === 'auto';
  const usual = [zone.name, `*.${zone.name}`];
  const listed = listedHostsOf(next);
  const publicBefore = wasAuto ? [...usual, ...listedHostsOf(zone)] : usual;
  const published = listed.filter((name) => !covers(publicBefore, name));

  const added = records
    .filter(({ name, type, before }) => !before && HOST_TYPES.includes(type) && name.includes('.'))
    .map(({ name }) => `${name}.${zone.name}`);
  const candidates = wasAuto
    ? added.filter(isHostName).filter(proxyFilter(next))
    : await readHosts(database, next, added);
  const ordered = [...usual, ...listed];
  const left = [...new Set(candidates)].filter((name) => !covers(ordered, name));

  const notices: string[] = [];
  if (published.length > 0) {
    notices.push(
      `The certificate will name ${listSome(published)}, which public logs keep for good.`,
    );
  }
  if (left.length > 0) {
    notices.push(
      `No certificate is ordered for ${listSome(left)}: a deeper name needs \`hosts set\`, which makes it public.`,
    );
  }
  return notices;
}

/** In the form of settings, so that every released client shows them. */
export async function diffTls(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
  { certificate }: Draft,
): Promise<ZoneDiff['settings']> {
  const isReplaced = certificate && certificate.id !== zone.certificate_id;
  const before = (isReplaced && (await findCertificate(database, zone))?.fingerprint) || null;
  const describe = ({ name, value }: Challenge): string => `${name} ${value}`;
  return [
    ...(isReplaced ? [{ name: 'certificate', before, after: certificate.fingerprint }] : []),
    ...diffLists('acme_challenge', zone.challenges ?? [], next.challenges ?? [], describe),
  ];
}

/** After the zone's row is saved. */
export function saveTls(
  transaction: Transaction,
  zone: ZoneRow,
  next: ZoneRow,
  certificate: NewCertificate | undefined,
): void {
  if (certificate || next.deleted) forgetKeys(transaction, zone.id);
  if (certificate) saveCertificate(transaction, zone.id, certificate);

  if (next.settings.tls === 'auto' && !next.deleted) {
    // Any change may have added a host.
    transaction.send(
      `INSERT INTO issuances (zone_id, check_at) VALUES ($1, now())
       ON CONFLICT (zone_id) DO UPDATE SET check_at = now()`,
      [zone.id],
    );
  } else if (zone.settings.tls === 'auto') {
    // What limits its orders stays, so that turning auto off and on does not lift a limit.
    transaction.send(
      `UPDATE issuances SET check_at = NULL, is_working = false, order_url = NULL, private_key = NULL,
         renew_at = NULL, renewal_info_at = NULL, is_renewal_requested = false, wildcard_refused_at = NULL,
         refusals = '[]',
         failures = CASE WHEN is_rate_limited THEN failures ELSE 0 END,
         error = CASE WHEN is_rate_limited THEN error END,
         retry_at = CASE WHEN is_rate_limited THEN retry_at END
       WHERE zone_id = $1`,
      [zone.id],
    );
  }
}
