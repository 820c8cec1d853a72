import * as z from 'zod';
import { Id, PageQuery, QueryBoolean, Timestamp, Version } from './common.ts';
import { DurationMs } from './duration.ts';
import { LIMITS } from './limits.ts';
import { TlsMode } from './zone-settings.ts';
import { UpdateZone } from './zones.ts';

export const Certificate = z.object({
  fingerprint: z.string().describe('SHA-256, in hex'),
  names: z.array(z.string()),
  issuer: z.string(),
  not_before: Timestamp,
  not_after: Timestamp,
  source: z.enum(['acme', 'upload']),
});
export type Certificate = z.output<typeof Certificate>;

export const Issuance = z.object({
  state: z.enum(['idle', 'working', 'failing']),
  error: z.string().nullable().describe('Why the last attempt failed'),
  failures: z.int().describe('In a row'),
  retry_at: Timestamp.nullable(),
  renew_at: Timestamp.nullable(),
});
export type Issuance = z.output<typeof Issuance>;

export const CertificateSummary = z.object({
  zone_id: Id,
  zone: z.string(),
  tls: TlsMode,
  certificate: Certificate.nullable().describe('Null while `tls` is off, or before the first'),
  issuance: Issuance.nullable().describe('Null unless `tls` is auto'),
});
export type CertificateSummary = z.output<typeof CertificateSummary>;

export const LeftOutName = z.object({ name: z.string(), reason: z.string() });
export type LeftOutName = z.output<typeof LeftOutName>;

export const CertificateNode = z.object({
  name: z.string(),
  problem: z.string().nullable().describe('Why it is not known to serve the certificate, or null'),
  may_serve: z
    .boolean()
    .optional()
    .describe('It rejects a later version, and does not say which it serves'),
});
export type CertificateNode = z.output<typeof CertificateNode>;

export const CertificateStatus = CertificateSummary.extend({
  since_version: Version.nullable().describe('The version from which the certificate is served'),
  uncovered_hosts: z.array(z.string()).describe('Proxied hosts without HTTPS; the first 100'),
  left_out: z.array(LeftOutName).describe('The names that `tls=auto` goes on without, and why'),
  nodes: z
    .array(CertificateNode)
    .nullable()
    .describe('All but those that only serve DNS. Null when propagation cannot be asked'),
});
export type CertificateStatus = z.output<typeof CertificateStatus>;

export const CertificatesQuery = PageQuery.extend({
  expiring: DurationMs.optional().describe('Only those that expire within this long, like `14d`'),
});

export const UploadCertificate = UpdateZone.pick({ reason: true, now: true }).extend({
  certificate: z.string().describe("PEM: the site's certificate and its chain, in any order"),
  key: z.string().describe('PEM, not encrypted'),
});
export type UploadCertificate = z.output<typeof UploadCertificate>;

export const KeysRequest = z.strictObject({
  certificates: z
    .array(z.strictObject({ zone_id: z.uuid(), id: z.string().regex(/^[0-9a-f]{64}$/) }))
    .max(LIMITS.keysPerRequest),
});
export type KeysRequest = z.output<typeof KeysRequest>;

export const Keys = z.object({
  items: z
    .array(z.object({ pem: z.string().nullable(), error: z.string().nullable() }))
    .describe('In the order asked: the private key and then the chain, or why not'),
});
export type Keys = z.output<typeof Keys>;

export const AcmeChallenge = z.object({
  fqdn: z.string().describe('The name of the TXT record, like `_acme-challenge.example.com.`'),
  value: z.string().regex(/^[\w-]{1,255}$/, 'must be the base64url digest that goes in the record'),
});
export type AcmeChallenge = z.output<typeof AcmeChallenge>;

export const PresentQuery = z.strictObject({
  ignore_offline: QueryBoolean.default(false).describe('Do not wait for offline nodes'),
  wait: DurationMs.optional().describe('How long to wait for the nodes: 25s, and at most 60s'),
});
