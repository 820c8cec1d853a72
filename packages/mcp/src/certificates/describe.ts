import { describeIssuance, describeServing, describeTimeLeft } from '@tidemark/client';
import { type Certificate, type CertificateSummary, listSome, quote } from '@tidemark/contracts';
import { moreLine } from '../words.ts';
import type { CertificateReport } from './report.ts';

const MOST_NAMES = 10;

function quoteSome(names: string[]): string {
  return listSome(names.map(quote), MOST_NAMES);
}

function describeCertificate(certificate: Certificate): string {
  const { issuer, not_after } = certificate;
  const left = describeTimeLeft(certificate);
  const expiry = left ? `expires at ${not_after} (${left})` : `EXPIRED at ${not_after}`;
  return `its certificate, issued by ${quote(issuer)}, ${expiry}`;
}

export function describeSummary({ zone, tls, certificate, issuance }: CertificateSummary): string {
  if (tls === 'off') return `${zone} has tls=off, so it has no HTTPS.`;
  const held = certificate ? describeCertificate(certificate) : 'it has no certificate yet';
  const renewal = issuance ? describeIssuance(issuance, quote) : 'It does not renew by itself.';
  const topic = issuance && issuance.state !== 'idle' ? 'Issuance: ' : '';
  return `${zone} has tls=${tls}; ${held}. ${topic}${renewal}`;
}

function describeNodes(nodes: CertificateReport['nodes']): string[] {
  if (!nodes) return [`${describeServing()}.`];
  return [
    `${describeServing(nodes.serving_count, nodes.count, nodes.may_serve_count)}.`,
    ...nodes.not_serving.map(({ name, problem }) => `- ${name}: ${quote(problem ?? '')}`),
    ...moreLine(nodes.not_serving.length, nodes.count - nodes.serving_count),
  ];
}

export function describeReport(report: CertificateReport): string[] {
  const { certificate, uncovered_hosts = [], left_out = [], nodes } = report;
  const lines = [describeSummary(report)];
  if (uncovered_hosts.length > 0) lines.push(`Hosts without HTTPS: ${quoteSome(uncovered_hosts)}`);
  lines.push(
    ...left_out
      .slice(0, 10)
      .map(({ name, reason }) => `Left out: ${quote(name)}, because ${quote(reason)}`),
  );
  if (certificate === null) return lines;
  return [
    ...lines,
    `Names: ${quoteSome(certificate.names)}`,
    `SHA-256 fingerprint: ${certificate.fingerprint}`,
    ...describeNodes(nodes),
  ];
}
