import {
  type Certificate,
  type CertificateSummary,
  count,
  type Issuance,
  listSome,
  quote,
} from '@tidemark/contracts';
import { moreLine } from '../words.ts';
import type { CertificateReport } from './report.ts';

const DAY_MS = 86_400_000;
const MOST_NAMES = 10;

function quoteSome(names: string[]): string {
  return listSome(names.map(quote), MOST_NAMES);
}

function describeCertificate({ issuer, not_after }: Certificate): string {
  const leftMs = Date.parse(not_after) - Date.now();
  const left = `${count(Math.floor(leftMs / DAY_MS), 'day')} left`;
  const expiry = leftMs < 0 ? `EXPIRED at ${not_after}` : `expires at ${not_after} (${left})`;
  return `its certificate, issued by ${quote(issuer)}, ${expiry}`;
}

function describeIssuance({ state, error, retry_at, renew_at }: Issuance): string {
  const cause = quote(error ?? '');
  switch (state) {
    case 'working':
      return `Issuance is under way${error ? `; the last attempt failed: ${cause}` : ''}.`;
    case 'failing':
      return `Issuance is failing: ${cause}. Next attempt: ${retry_at ?? 'none is planned'}.`;
    case 'idle':
      return `Next renewal: ${renew_at ?? 'not planned yet'}.`;
  }
}

export function describeSummary({ zone, tls, certificate, issuance }: CertificateSummary): string {
  if (tls === 'off') return `${zone} has tls=off, so it has no HTTPS.`;
  const held = certificate ? describeCertificate(certificate) : 'it has no certificate yet';
  const renewal = issuance ? describeIssuance(issuance) : 'It does not renew by itself.';
  return `${zone} has tls=${tls}; ${held}. ${renewal}`;
}

function describeNodes(nodes: CertificateReport['nodes']): string[] {
  if (!nodes) return ['Which nodes serve it is not known: the propagation service did not answer.'];
  if (nodes.count === 0) return ['No node serves it: none proxies the zone.'];
  return [
    `Served by ${nodes.serving_count} of ${count(nodes.count, 'node')}.`,
    ...nodes.not_serving.map(({ name, problem }) => `- ${name}: ${quote(problem ?? '')}`),
    ...moreLine(nodes.not_serving.length, nodes.count - nodes.serving_count),
  ];
}

export function describeReport(report: CertificateReport): string[] {
  const { certificate, uncovered_hosts = [], nodes } = report;
  const lines = [describeSummary(report)];
  if (uncovered_hosts.length > 0) lines.push(`Hosts without HTTPS: ${quoteSome(uncovered_hosts)}`);
  if (certificate === null) return lines;
  return [
    ...lines,
    `Names: ${quoteSome(certificate.names)}`,
    `SHA-256 fingerprint: ${certificate.fingerprint}`,
    ...describeNodes(nodes),
  ];
}
