import { describeIssuance, describeServing, describeTimeLeft } from '@tidemark/client';
import { type Certificate, type CertificateStatus, printable } from '@tidemark/contracts';
import { collect } from '../collect.ts';
import { connectToOrg, connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { firstLines, listNames, toSeconds } from '../terminal/format.ts';
import { alignColumns, indent, printTable } from '../terminal/table.ts';
import { parseOptionalSeconds } from '../values.ts';

export function describeExpiry(certificate: Certificate): string {
  return `${toSeconds(certificate.not_after)} (${describeTimeLeft(certificate) ?? 'expired'})`;
}

export async function listCertificates({ flags, output }: Context): Promise<void> {
  const expiring = parseOptionalSeconds('--expiring', flags.expiring);
  const { client, org } = await connectToOrg(flags);
  const items = await collect(
    client.list('listCertificates', { params: { org }, query: { expiring } }),
  );
  const rows = items.map(({ zone, tls, certificate, issuance }) => [
    zone,
    tls,
    certificate ? describeExpiry(certificate) : 'none yet',
    certificate?.issuer,
    issuance && describeIssuance(issuance),
  ]);
  const titles = ['ZONE', 'TLS', 'EXPIRES', 'ISSUER', 'ISSUANCE'];
  printTable(output, { items }, titles, rows, 'No certificates.');
}

function factsOf({
  zone,
  tls,
  certificate,
  issuance,
  uncovered_hosts,
  left_out,
}: CertificateStatus): string[][] {
  const facts = [
    ['Zone', zone],
    ['TLS', tls],
  ];
  if (certificate) {
    facts.push(
      ['Names', certificate.names.join(', ')],
      ['Issuer', certificate.issuer],
      ['Expires', describeExpiry(certificate)],
      ['SHA-256', certificate.fingerprint],
    );
  }
  if (uncovered_hosts.length > 0) facts.push(['Without HTTPS', listNames(uncovered_hosts)]);
  facts.push(...left_out.map(({ name, reason }) => ['Left out', `${name}: ${reason}`]));
  if (issuance) facts.push(['Issuance', describeIssuance(issuance)]);
  return facts;
}

function describeNodes({ certificate, nodes }: CertificateStatus, all = false): string[] {
  if (!certificate) return [];
  const serving = (nodes ?? []).filter(({ problem }) => problem === null).map(({ name }) => name);
  const others = (nodes ?? []).flatMap(({ name, problem }) => (problem ? [[name, problem]] : []));
  const unsure = nodes?.filter(({ may_serve }) => may_serve).length;
  const names = serving.length > 0 ? `: ${printable(listNames(serving, all))}` : '.';
  return [
    describeServing(serving.length, nodes?.length, unsure) + names,
    ...indent(firstLines(alignColumns(others), 'node', all)),
  ];
}

export async function showCertificate({ flags, output }: Context, zone: string): Promise<void> {
  const { client, org } = await connectToZone(flags, zone);
  const status = await client.call('getCertificate', { params: { org, zone } });
  output.result(status, () => [
    ...alignColumns(factsOf(status)),
    ...describeNodes(status, flags.all),
  ]);
}
