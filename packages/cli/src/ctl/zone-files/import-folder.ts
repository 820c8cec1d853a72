import { TidemarkError } from '@tidemark/client';
import type { ChangeResult } from '@tidemark/contracts';
import { parseZoneFile } from '@tidemark/dns';
import pMap from 'p-map';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { collect } from '../collect.ts';
import { connectToOrg } from '../connection.ts';
import type { Context, Flags } from '../context.ts';
import { describeFailure } from '../failure.ts';
import { waitForMany } from '../propagation/wait-many.ts';
import { confirm, requireTerminal } from '../terminal/confirm.ts';
import { count } from '../terminal/format.ts';
import type { Output } from '../terminal/output.ts';
import { Tally } from '../terminal/tally.ts';
import { parseChangeSettings, parsePools } from '../values.ts';
import { applyChange, changeRequest, type ZoneChange } from '../zones/change.ts';
import { type FileFailure, readFolder, type ZoneFile } from './folder.ts';
import {
  type AnsweredImport,
  countOutcomes,
  formatFailures,
  formatImports,
  importsDocument,
} from './folder-report.ts';
import { replaceRecords } from './replace-records.ts';

const CONCURRENT_IMPORTS = 4;

interface Import extends Omit<AnsweredImport, 'result'> {
  /** The dry run's answer, once there has been one. */
  result?: ChangeResult;
}

/** A file that fails holds back no other, and a zone that already matches its file is left alone. */
export async function importFolder(context: Context, path: string): Promise<ExitCode> {
  const { flags, output } = context;
  const { reason, wait } = parseChangeSettings(flags);
  const pools = flags.pools === undefined ? undefined : parsePools('--pools', flags.pools);
  const asks = !flags.yes && !flags.dryRun;
  if (asks) requireTerminal();
  const { client, org } = await connectToOrg(flags);

  const { zoneFiles, failures, subfolders } = await readFolder(path);
  if (subfolders.length > 0) output.warn(`Skipping ${count(subfolders.length, 'subfolder')}.`);
  if (zoneFiles.length + failures.length === 0) throw new CommandError(`${path} holds no files.`);
  const zones = await collect(client.list('listZones', { params: { org } }));
  const existing = new Set(zones.map((zone) => zone.name));
  let imports: Import[] = zoneFiles.map((zoneFile) => ({
    file: zoneFile.file,
    change: existing.has(zoneFile.zone)
      ? replaceRecords(zoneFile.zone, zoneFile.bytes, flags)
      : createFromFile(zoneFile, pools, flags),
  }));

  if (asks || flags.dryRun) {
    const previews = await sendAll(output, 'Checked', imports, failures, ({ change }) =>
      change.send(client, changeRequest(org, change.zone, { dryRun: true }), reason),
    );
    if (flags.dryRun) {
      output.print(formatImports(context, previews));
      return conclude(context, 'Dry run', previews, failures);
    }
    output.warn([...formatImports(context, previews), ...formatFailures(context, failures)]);
    if (previews.some(({ result }) => result.changed)) {
      await confirm(`Import? ${countOutcomes(previews, failures)}.`);
    }
    imports = previews;
  }

  const done = await sendAll(output, 'Imported', imports, failures, ({ change, result }) =>
    applyChange(client, org, change, { preview: result ?? null, reason }),
  );
  if (!asks) output.print(formatImports(context, done));
  const exitCode = conclude(context, 'Zones', done, failures);
  if (wait === null || done.length === 0) return exitCode;

  const versions = done.map(({ result }) => result);
  const waitExitCode = await waitForMany(context, { client, org }, versions, wait);
  return exitCode === EXIT.done ? waitExitCode : exitCode;
}

/** Parsed here, so that the new zone's first version already has its records. */
function createFromFile(zoneFile: ZoneFile, pools: string[] | undefined, flags: Flags): ZoneChange {
  const { zone, bytes } = zoneFile;
  return {
    zone,
    kind: 'create',
    send: async (client, request, reason) => {
      const { records, notices } = parseZoneFile(bytes, zone, {
        unsigned: flags.unsigned === true,
      });
      const body = { name: zone, pools, records, reason };
      const result = await client.call('createZone', { ...request, body });
      return { ...result, notices: [...notices, ...result.notices] };
    },
  };
}

/** Returns the imports that were answered, and adds the others to `failures`. */
async function sendAll(
  output: Output,
  verb: string,
  imports: Import[],
  failures: FileFailure[],
  send: (item: Import) => Promise<ChangeResult>,
): Promise<AnsweredImport[]> {
  const tally = new Tally(output, verb, imports.length);
  let stopReason: string | null = null;

  async function sendOne(item: Import): Promise<AnsweredImport[]> {
    try {
      if (stopReason !== null) throw new CommandError(stopReason);
      return [{ ...item, result: await send(item) }];
    } catch (error) {
      if (wouldFailEveryFile(error)) stopReason ??= `Not tried: ${error.detail}`;
      failures.push({ file: item.file, detail: describeFailure(error).detail });
      return [];
    } finally {
      if (stopReason === null) tally.add();
    }
  }
  const answered = await pMap(imports, sendOne, { concurrency: CONCURRENT_IMPORTS });
  output.clearLive();
  return answered.flat();
}

function wouldFailEveryFile(error: unknown): error is TidemarkError {
  if (!(error instanceof TidemarkError)) return false;
  if (error.code === 'internal_error') return false;
  return error.transient || error.status === 401 || error.status === 403;
}

function conclude(
  context: Context,
  title: string,
  imports: AnsweredImport[],
  failures: FileFailure[],
): ExitCode {
  const { output } = context;
  output.addToDocument(importsDocument(imports, failures));
  output.warn(formatFailures(context, failures));
  output.print(`${title}: ${countOutcomes(imports, failures)}.`);
  if (failures.length === 0) return EXIT.done;
  output.warn('Fix the cause and run this again; zones that match their files are left alone.');
  return EXIT.error;
}
