import type { TidemarkClient } from '@tidemark/client';
import { type Dnssec, printable } from '@tidemark/contracts';
import { EXIT, type ExitCode } from '../../exit.ts';
import { connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { toSeconds } from '../terminal/format.ts';
import { alignColumns } from '../terminal/table.ts';

async function readDnssec({ flags }: Context, zone: string): Promise<Dnssec> {
  const { client, org } = await connectToZone(flags, zone);
  return client.call('getDnssec', { params: { org, zone } });
}

/** For reading a signed zone file here. */
export async function readDnskeys(
  client: TidemarkClient,
  params: { org: string; zone: string },
): Promise<string[]> {
  const { keys } = await client.call('getDnssec', { params });
  return keys.map(({ dnskey }) => dnskey);
}

export function dsLines({ zone, ds }: Dnssec): string[] {
  return (ds ?? []).map((value) => `${zone}. IN DS ${value}`);
}

function describeDnssec(status: Dnssec): string[] {
  const { zone, stage, keys, ds, valid_until, confirmed_until, error, message } = status;
  const facts = [
    ['Zone', zone],
    ['Stage', stage],
    ...keys.map(({ tag, algorithm, role, is_old }) => [
      is_old ? 'Old key' : 'Key',
      `${tag} (${role.toUpperCase()}, ${algorithm})`,
    ]),
    ...(ds ?? []).map((value) => ['DS', value]),
  ];
  if (valid_until) facts.push(['Signatures valid until', toSeconds(valid_until)]);
  if (confirmed_until) facts.push(['… on every node until', toSeconds(confirmed_until)]);
  if (error) facts.push(['Error', error]);
  return [...alignColumns(facts), '', printable(message)];
}

export async function showDnssec(context: Context, zone: string): Promise<void> {
  const status = await readDnssec(context, zone);
  context.output.result(status, () => describeDnssec(status));
}

export async function showDs(context: Context, zone: string): Promise<ExitCode> {
  const { output } = context;
  const status = await readDnssec(context, zone);
  output.result(status, () => dsLines(status));
  if (!status.ds?.length) output.warnSentence(status.message);
  return status.ds ? EXIT.done : EXIT.timeout;
}
