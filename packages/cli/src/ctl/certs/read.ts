import {
  type Certificate,
  type CertificateStatus,
  count,
  type Issuance,
  printable,
} from '@tidemark/contracts';
import { collect } from '../collect.ts';
import { connectToOrg, connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { firstLines, listNames, NONE } from '../terminal/format.ts';
import { alignColumns, formatTable, indent } from '../terminal/table.ts';
import { parseDuration } from '../values.ts';

const DAY_MS = 86_400_000;

function toSeconds(time: string): string {
  return time.replace(/\.\d+/, '');
}

export function describeExpiry({ not_after }: Certificate): string {
  const leftMs = Date.parse(not_after) - Date.now();
  const left = leftMs < 0 ? 'expired' : `${count(Math.floor(leftMs / DAY_MS), 'day')} left`;
  return `${toSeconds(not_after)} (${left})`;
}

export function describeIssuance({ state, error, retry_at, renew_at }: Issuance): string {
  if (state === 'working') return `Under way.${error ? ` The last attempt failed: ${error}` : ''}`;
  if (state === 'failing') {
    const next = retry_at ? ` (Next attempt: ${toSeconds(retry_at)})` : '';
    return `Failing: ${error}${next}`;
  }
  return renew_at ? `Renews at ${toSeconds(renew_at)}` : NONE;
}

export async function listCertificates({ flags, output }: Context): Promise<void> {
  const expiring =
    flags.expiring === undefined ? undefined : parseDuration('--expiring', flags.expiring) / 1000;
  const { client, org } = await connectToOrg(flags);
  const items = await collect(
    client.list('listCertificates', { params: { org }, query: { expiring } }),
  );
  const rows = items.map(({ zone, tls, certificate, issuance }) => [
    zone,
    tls,
    certificate ? describeExpiry(certificate) : 'none yet',
    certificate?.issuer ?? NONE,
    issuance ? describeIssuance(issuance) : NONE,
  ]);
  const titles = ['ZONE', 'TLS', 'EXPIRES', 'ISSUER', 'ISSUANCE'];
  output.result({ items }, () =>
    rows.length > 0 ? formatTable(output.colors, titles, rows) : 'No certificates.',
  );
}

function factsOf({
  zone,
  tls,
  certificate,
  issuance,
  uncovered_hosts,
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
  if (issuance) facts.push(['Issuance', describeIssuance(issuance)]);
  return facts;
}

function describeNodes({ certificate, nodes }: CertificateStatus, all = false): string[] {
  if (!certificate) return [];
  if (nodes === null)
    return ['Which nodes serve it is not known: the propagation service did not answer.'];
  if (nodes.length === 0) return ['No node serves it: none proxies the zone.'];
  const serving = nodes.filter(({ problem }) => problem === null).map(({ name }) => name);
  const others = nodes.flatMap(({ name, problem }) => (problem ? [[name, problem]] : []));
  const names = serving.length > 0 ? `: ${printable(listNames(serving, all))}` : '.';
  return [
    `Served by ${serving.length} of ${count(nodes.length, 'node')}${names}`,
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
