import type { Certificate, KeysRequest } from '@tidemark/contracts';
import type { Queries, Transaction } from '../database/database.ts';
import type { Keyring } from '../keyring.ts';
import type { NewCertificate } from '../zones/drafts.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import type { CertificateAndKey } from './pem.ts';
import type { ChainFacts } from './x509.ts';

export interface CertificateRow extends ChainFacts {
  source: Certificate['source'];
}

export function toNewCertificate(
  { keyPem, notices: _notices, ...facts }: CertificateAndKey,
  source: Certificate['source'],
  keyring: Keyring,
): NewCertificate {
  return { ...facts, source, private_key: keyring.encrypt(keyPem) };
}

export function saveCertificate(
  transaction: Transaction,
  zoneId: string,
  certificate: NewCertificate,
): void {
  transaction.send(
    `INSERT INTO certificates SELECT * FROM json_populate_record(NULL::certificates, $1)
     ON CONFLICT (zone_id, id) DO UPDATE SET private_key = excluded.private_key, source = excluded.source`,
    [JSON.stringify({ ...certificate, zone_id: zoneId })],
  );
}

/** Their other columns stay, since the bodies of earlier versions name them. */
export function forgetKeys(transaction: Transaction, zoneId: string): void {
  const sql =
    'UPDATE certificates SET private_key = NULL WHERE zone_id = $1 AND private_key IS NOT NULL';
  transaction.send(sql, [zoneId]);
}

export async function findCertificate(
  database: Queries,
  zone: ZoneRow,
): Promise<CertificateRow | undefined> {
  const [row] = await database.rows<CertificateRow>(
    `SELECT id, chain, fingerprint, names, issuer, not_before, not_after, source
     FROM certificates WHERE zone_id = $1 AND id = $2`,
    [zone.id, zone.certificate_id],
  );
  return row;
}

/** The first of the unbroken run of versions that serve the zone's certificate. */
export async function readFirstVersionServing(database: Queries, zoneId: string): Promise<number> {
  const [row] = await database.rows<{ version: number }>(
    `SELECT coalesce(max(v.version) FILTER (
       WHERE v.certificate_id IS DISTINCT FROM zones.certificate_id OR v.settings->>'tls' IS NULL
     ) + 1, min(v.version)) AS version
     FROM zones JOIN zone_versions v ON v.zone_id = zones.id WHERE zones.id = $1`,
    [zoneId],
  );
  return row?.version ?? Number.MAX_SAFE_INTEGER;
}

export interface KeyRow {
  chain: string | null;
  private_key: string | null;
}

/** In the order asked. A key is null unless it is in use by a zone of the node's pool. */
export function readKeys(
  database: Queries,
  nodeId: string,
  { certificates }: KeysRequest,
): Promise<KeyRow[]> {
  return database.rows<KeyRow>(
    `SELECT chain, private_key
     FROM unnest($2::uuid[], $3::text[]) WITH ORDINALITY wanted (zone_id, id, place)
     LEFT JOIN nodes ON nodes.id = $1 AND revoked_at IS NULL
     LEFT JOIN zones ON zones.id = wanted.zone_id AND nodes.pool = ANY(zones.pools)
       AND (zones.settings->>'tls' <> 'off' OR EXISTS (
         SELECT FROM rollouts WHERE zone_id = zones.id AND is_active AND settings->>'tls' <> 'off'))
     LEFT JOIN certificates ON certificates.zone_id = zones.id AND certificates.id = wanted.id
     ORDER BY place`,
    [nodeId, certificates.map(({ zone_id }) => zone_id), certificates.map(({ id }) => id)],
  );
}

/** An ordered one goes by its share of life too, or one that lives a week would always be expiring. Nothing renews an upload. */
export const IS_EXPIRING = `not_after - now() < least('14 days',
  CASE WHEN source = 'acme' AND settings->>'tls' = 'auto' THEN (not_after - not_before) / 4 END)`;
