import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { printable } from '@tidemark/contracts';
import { normaliseZoneName, parseZoneFile } from '@tidemark/dns';
import { CommandError, type ExitCode } from '../../exit.ts';
import { connectToChange } from '../connection.ts';
import type { Context } from '../context.ts';
import { readDnskeys } from '../dnssec/read.ts';
import { usageError } from '../failure.ts';
import { parseRolloutPlan } from '../rollouts/plan.ts';
import { runRollout } from '../rollouts/start.ts';
import { runChange } from '../zones/change.ts';
import { importFolder } from './import-folder.ts';
import { checkSize, replaceRecords } from './replace-records.ts';
import { fetchByTransfer } from './transfer.ts';

export async function importZones(
  context: Context,
  zone?: string,
  file?: string,
): Promise<ExitCode> {
  const { flags } = context;
  const plan = parseRolloutPlan(flags);
  if (flags.exitCode && (!flags.dryRun || plan))
    throw usageError('--exit-code needs --dry-run, and cannot go with --rollout.');
  if (flags.dir !== undefined) {
    if (flags.ifVersion !== undefined) throw usageError('--if-version takes one zone, not --dir.');
    if (flags.axfr !== undefined) throw usageError('--axfr takes one zone, not --dir.');
    if (zone !== undefined)
      throw usageError('--dir takes no zone or file; each file names its zone.');
    return importFolder(context, flags.dir, plan);
  }
  if (zone === undefined || (file === undefined) === (flags.axfr === undefined)) {
    throw usageError(
      'Give a zone and a file (- for standard input) or --axfr SERVER, or --dir FOLDER.',
    );
  }
  if (flags.allOrgs) throw usageError('--all-orgs needs --dir.');
  if (flags.pools !== undefined)
    throw usageError('--pools is only for the zones that --dir creates.');
  if (file === '-' && !flags.yes && !flags.dryRun) {
    throw usageError(
      'Standard input holds the zone file, so it cannot answer a question. Add --yes.',
    );
  }
  const bytes = await (file === undefined
    ? fetchByTransfer(zone, flags.axfr ?? '')
    : readInput(file));
  if (!plan) return runChange(context, replaceRecords(zone, bytes, flags));

  const { client, org } = await connectToChange(flags, zone);
  const options = { ...flags, dnskeys: await readDnskeys(client, { org, zone }) };
  const { records, notices, serial } = parseZoneFile(bytes, normaliseZoneName(zone), options);
  context.output.warn(notices.map((notice) => `Note: ${printable(notice)}`));
  return runRollout(context, zone, { ...plan, records, serial_above: serial, force: flags.force });
}

async function readInput(file: string): Promise<Uint8Array> {
  const reading = file === '-' ? buffer(process.stdin) : readFile(file);
  const bytes = await reading.catch((error: Error) => {
    throw new CommandError(`Cannot read ${file}: ${error.message}`);
  });
  checkSize(bytes.length);
  return bytes;
}
