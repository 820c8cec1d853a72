import type { TidemarkClient } from '@tidemark/client';
import { count, printable } from '@tidemark/contracts';
import { EXIT, type ExitCode } from '../../exit.ts';
import { connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { startTally } from '../terminal/tally.ts';
import { parseRecordKey, type WaitSettings } from '../values.ts';
import type { SavedVersion } from '../zones/change.ts';
import { exitCodeOf, isVerified, reportVerification, summarise } from './report.ts';
import { type Verification, verifyZone } from './verify.ts';

export async function verifyCommand(
  { flags, output }: Context,
  zone: string,
  keys: string[],
): Promise<ExitCode> {
  // The SOA is always asked for.
  const records = keys.map(parseRecordKey).filter(({ type }) => type.toUpperCase() !== 'SOA');
  const { client, org } = await connectToZone(flags, zone);
  const verification = await verifyZone(client, {
    org,
    zone,
    records,
    ignoreOffline: flags.ignoreOffline,
  });
  output.addToDocument(verification);
  return reportVerification(output, verification, flags.all);
}

/** One zone at a time, since each already asks many nodes at once. */
export async function verifyMany(
  { output }: Context,
  client: TidemarkClient,
  versions: SavedVersion[],
  settings: WaitSettings,
): Promise<ExitCode> {
  const countOne = startTally(output, 'Asked about', versions.length);
  const unverified: Verification[] = [];
  for (const { org, zone_id: zone, version } of versions) {
    const verification = await verifyZone(client, { ...settings, org, zone, version });
    if (!isVerified(verification)) unverified.push(verification);
    countOne();
  }
  const worst =
    unverified.find(({ outcome }) => outcome === 'wrong') ??
    unverified.find(({ outcome }) => outcome !== 'right') ??
    unverified[0];
  output.addToDocument({ verify: { outcome: worst?.outcome ?? 'right', unverified } });
  const total = count(versions.length, 'zone');
  if (!worst) {
    output.printSentence(`Verified: ${versions.length} of ${total}.`, 'green');
    return EXIT.done;
  }
  output.warn([
    output.colors.red(`Not verified: ${unverified.length} of ${total}. The changes stay saved.`),
    ...unverified.map((each) => printable(`  ${each.zone}: ${summarise(each)}`)),
  ]);
  return exitCodeOf(worst);
}
