import { type ChangeResult, count, printable, type Zone } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { connectToOrg } from '../connection.ts';
import type { Context } from '../context.ts';
import { waitForMany } from '../propagation/wait-many.ts';
import { confirm, needsConfirming } from '../terminal/confirm.ts';
import { formatPools, listNames } from '../terminal/format.ts';
import { parseChangeSettings, parsePools } from '../values.ts';
import { applyChange, changeRequest } from '../zones/change.ts';
import { forEachZone } from '../zones/for-each.ts';
import { readZones } from '../zones/list.ts';
import { type FileFailure, readFolder, type ZoneFile } from './folder.ts';
import { changeFromFiles } from './folder-changes.ts';
import {
  type AnsweredImport,
  countOutcomes,
  formatFailures,
  formatImports,
  importsDocument,
} from './folder-report.ts';

interface Import extends Omit<AnsweredImport, 'result'> {
  /** The dry run's answer, once there has been one. */
  result?: ChangeResult;
}

/** A file that fails holds back no other, and a zone that already matches its file is left alone. */
export async function importFolder(context: Context, path: string): Promise<ExitCode> {
  const { flags, output } = context;
  const { reason, wait } = parseChangeSettings(flags);
  const pools = flags.pools === undefined ? undefined : parsePools('--pools', flags.pools);
  const asks = needsConfirming(flags);
  const { client, org } = await connectToOrg(flags);

  const { zoneFiles, failures, subfolders } = await readFolder(path);
  if (subfolders.length > 0) output.warn(`Skipping ${count(subfolders.length, 'subfolder')}.`);
  if (zoneFiles.length + failures.length === 0) throw new CommandError(`${path} holds no files.`);
  const existing = new Map((await readZones({ client, org })).map((zone) => [zone.name, zone]));
  if (flags.dryRun && failures.length === 0) noteZonesWithoutFile(context, zoneFiles, existing);
  const poolsWarning = pools ? describeIgnoredPools(context, pools, zoneFiles, existing) : [];
  let imports: Import[] = zoneFiles.map((zoneFile) => ({
    file: zoneFile.file,
    change: changeFromFiles(zoneFile, existing.get(zoneFile.zone), pools, flags),
  }));

  function sendAll(
    verb: string,
    send: (item: Import) => Promise<ChangeResult>,
  ): Promise<AnsweredImport[]> {
    return forEachZone(
      output,
      verb,
      imports,
      async (item) => ({ ...item, result: await send(item) }),
      ({ file }, detail) => failures.push({ file, detail }),
    );
  }

  output.warn(poolsWarning);
  if (asks || flags.dryRun) {
    const previews = await sendAll('Checked', ({ change }) =>
      change.send(client, changeRequest(org, change.zone, { dryRun: true }), reason),
    );
    const wouldChange = previews.some(({ result }) => result.changed);
    if (flags.dryRun) {
      output.print(formatImports(context, previews));
      const exitCode = conclude(context, 'Dry run', previews, failures);
      return exitCode === EXIT.done && flags.exitCode && wouldChange ? EXIT.conflict : exitCode;
    }
    output.warn([...formatImports(context, previews), ...formatFailures(context, failures)]);
    if (wouldChange) await confirm(`Import? ${countOutcomes(previews, failures)}.`);
    imports = previews;
  }

  const done = await sendAll('Imported', ({ change, result }) =>
    applyChange(client, org, change, { preview: result ?? null, reason }),
  );
  if (!asks) output.print(formatImports(context, done));
  const exitCode = conclude(context, 'Zones', done, failures);
  if (wait === null || done.length === 0) return exitCode;

  const versions = done.map(({ result }) => ({ ...result, org }));
  const waitExitCode = await waitForMany(context, client, versions, wait);
  // Again, and beside the verdict, which would otherwise pass for one on those pools.
  output.print(poolsWarning);
  if (failures.length > 0) {
    const files = failures.map(({ file }) => file);
    const names = listNames(files, flags.all);
    output.printSentence(`Not imported, and so not in that verdict: ${names}`, 'red');
  }
  return exitCode === EXIT.done ? waitExitCode : exitCode;
}

function describeIgnoredPools(
  { flags, output }: Context,
  pools: string[],
  zoneFiles: ZoneFile[],
  existing: Map<string, Zone>,
): string[] {
  const wanted = formatPools([...new Set(pools)].sort());
  const ignored = zoneFiles
    .filter(({ zone, settingsFile }) => {
      const kept = settingsFile?.pools ?? existing.get(zone)?.pools;
      return kept && formatPools(kept) !== wanted;
    })
    .map(({ zone }) => zone);
  output.addToDocument({ pools_ignored: ignored });
  if (ignored.length === 0) return [];
  const warning =
    `Warning: --pools is only for new zones without pools in a settings file. The pools of ${count(ignored.length, 'zone')} ` +
    `are not ${wanted}: ${listNames(ignored, flags.all)}. Change them with \`pools add\` or \`pools remove\`, or in their settings files.`;
  return [output.colors.yellow(printable(warning))];
}

function noteZonesWithoutFile(
  { flags, output }: Context,
  zoneFiles: ZoneFile[],
  existing: Map<string, Zone>,
): void {
  const filed = new Set(zoneFiles.map(({ zone }) => zone));
  const others = [...existing.keys()].filter((name) => !filed.has(name));
  output.addToDocument({ without_file: others });
  if (others.length === 0) return;
  output.warnSentence(
    `Note: an import leaves alone the zones without a file: ${listNames(others, flags.all)}`,
  );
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
