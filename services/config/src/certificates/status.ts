import {
  type Certificate,
  type CertificateStatus,
  type CertificateSummary,
  type Issuance,
  LIMITS,
  type Org,
  type Page,
  type PageQuery,
  type TlsMode,
} from '@tidemark/contracts';
import { covers, hasOrigin } from '@tidemark/dns';
import { notFound } from '@tidemark/runtime';
import { toPage } from '../database/paging.ts';
import type { CertificateParts, Stores } from '../parts.ts';
import { readHosts } from '../zones/hosts.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { readNames } from './issuance/names.ts';
import { usualRenewalOf } from './issuance/schedule.ts';
import { findIssuance, type IssuanceRow } from './issuance/store.ts';
import { type CertificateRow, readFirstVersionServing } from './store.ts';
import { whyNoAcme } from './zone-tls.ts';

interface SummaryRow
  extends Omit<CertificateRow, 'id' | 'chain' | 'fingerprint'>,
    Pick<IssuanceRow, 'renew_at' | 'failures' | 'error' | 'retry_at'> {
  zone_id: string;
  zone: string;
  tls: TlsMode;
  /** Null without a certificate, and then so are its other columns. */
  fingerprint: string | null;
  is_working: boolean;
}

const SUMMARIES = `
  SELECT zones.id AS zone_id, zones.name AS zone, coalesce(settings->>'tls', 'off') AS tls,
    fingerprint, names, issuer, not_before, not_after, source, renew_at, failures, error, retry_at,
    coalesce(is_working, false) OR greatest(coalesce(check_at, 'infinity'), retry_at) <= now() AS is_working
  FROM zones
  LEFT JOIN certificates ON certificates.zone_id = zones.id AND certificates.id = certificate_id
  LEFT JOIN issuances ON issuances.zone_id = zones.id`;

function certificateOf(row: SummaryRow): Certificate | null {
  const { tls, fingerprint, names, issuer, source } = row;
  if (tls === 'off' || fingerprint === null) return null;
  const [not_before, not_after] = [row.not_before.toISOString(), row.not_after.toISOString()];
  return { fingerprint, names, issuer, not_before, not_after, source };
}

function issuanceOf(row: SummaryRow, unavailable: string | null): Issuance {
  const error = unavailable ?? row.error;
  const renewAt = row.renew_at ?? (row.source === 'acme' ? usualRenewalOf(row) : null);
  const waitingState = error ? 'failing' : 'idle';
  return {
    state: row.is_working && !unavailable ? 'working' : waitingState,
    error,
    failures: row.failures ?? 0,
    retry_at: row.retry_at?.toISOString() ?? null,
    renew_at: renewAt?.toISOString() ?? null,
  };
}

async function readSummaries(
  { database, settings }: Stores,
  condition: string,
  values: unknown[],
): Promise<CertificateSummary[]> {
  const rows = await database.rows<SummaryRow>(`${SUMMARIES} WHERE ${condition}`, values);
  return rows.map((row) => ({
    zone_id: row.zone_id,
    zone: row.zone,
    tls: row.tls,
    certificate: certificateOf(row),
    issuance: row.tls === 'auto' ? issuanceOf(row, whyNoAcme(settings)) : null,
  }));
}

/** A zone that is waiting for its first certificate counts as expiring. */
export async function listCertificates(
  stores: Stores,
  org: Org,
  query: PageQuery & { expiring?: number; zones?: string[] },
): Promise<Page<CertificateSummary>> {
  const expiresBy =
    query.expiring === undefined ? 'infinity' : new Date(Date.now() + query.expiring);
  const summaries = await readSummaries(
    stores,
    `org_id = $1 AND NOT deleted AND settings->>'tls' <> 'off' AND zones.name > $2
       AND coalesce(not_after, now()) <= $3 AND ($5::text[] IS NULL OR zones.name = ANY($5))
     ORDER BY zones.name LIMIT $4`,
    [org.id, query.cursor ?? '', expiresBy, query.limit + 1, query.zones],
  );
  return toPage(summaries, query, ({ zone }) => zone);
}

export async function readStatus(
  parts: CertificateParts,
  zone: ZoneRow,
): Promise<CertificateStatus> {
  const { database, propagation } = parts;
  const [summary] = await readSummaries(parts, 'zones.id = $1', [zone.id]);
  if (!summary) throw notFound('zone', zone.name);
  const names = summary.certificate?.names ?? [];
  const hosts = summary.tls === 'off' ? [] : await readHosts(database, zone);
  const uncovered_hosts = hosts
    .filter((host) => !covers(names, host))
    .slice(0, LIMITS.namesPerOrder);
  const planned =
    summary.tls === 'auto'
      ? await readNames(database, zone, await findIssuance(database, zone.id))
      : null;
  const lacking = { uncovered_hosts, left_out: planned?.leftOut ?? [] };
  if (!summary.certificate) return { ...summary, since_version: null, ...lacking, nodes: [] };

  // After the certificate, so that a renewal in between can only make a node seem behind.
  const version = await readFirstVersionServing(database, zone.id);
  const asked =
    hasOrigin(zone.settings) && propagation.ask('certificate-nodes', { zoneId: zone.id, version });
  const nodes = asked ? await asked.catch(() => null) : [];
  return { ...summary, since_version: version, ...lacking, nodes };
}
