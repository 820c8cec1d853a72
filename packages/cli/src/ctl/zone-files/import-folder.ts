import type { TidemarkClient } from '@tidemark/client';
import { type ChangeResult, count, printable, type Zone } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import type { Context } from '../context.ts';
import { waitForMany } from '../propagation/wait-many.ts';
import type { RolloutPlan } from '../rollouts/plan.ts';
import { confirm, needsConfirming } from '../terminal/confirm.ts';
import { formatPools, listNames } from '../terminal/format.ts';
import { parseChangeSettings, parsePools, type WaitSettings } from '../values.ts';
import { applyChange, changeRequest, type ZoneChange } from '../zones/change.ts';
import { forEachZone } from '../zones/for-each.ts';
import type { FileFailure } from './folder.ts';
import { changeFromFiles } from './folder-changes.ts';
import {
  type AnsweredImport,
  countOutcomes,
  formatFailures,
  formatImports,
  importsDocument,
} from './folder-report.ts';
import { followRollouts, type StartedRollout, startRolloutOf } from './folder-rollouts.ts';
import { readSources, type ZoneSource } from './org-folders.ts';

interface Import extends Omit<AnsweredImport, 'result'> {
  source: ZoneSource;
  /** The dry run's answer, once there has been one. */
  result?: ChangeResult;
}

type Answered = Import & AnsweredImport;

/** A file that fails holds back no other, and a zone that already matches its file is left alone. */
export async function importFolder(
  context: Context,
  path: string,
  plan: RolloutPlan | null,
): Promise<ExitCode> {
  const { flags, output } = context;
  const { reason, wait } = parseChangeSettings(flags);
  const pools = flags.pools === undefined ? undefined : parsePools('--pools', flags.pools);
  const asks = needsConfirming(flags);

  const { client, sources, failures, zones } = await readSources(context, path);
  if (sources.length + failures.length === 0) throw new CommandError(`${path} holds no files.`);
  if (flags.dryRun && failures.length === 0) noteZonesWithoutFile(context, sources, zones);
  const poolsWarning = pools ? describeIgnoredPools(context, pools, sources) : [];
  const toChange = (source: ZoneSource, now = flags.now): ZoneChange =>
    changeFromFiles(source, source.existing, pools, { ...flags, now });
  let imports: Import[] = sources.map((source) => ({
    source,
    file: source.file,
    change: toChange(source),
  }));

  function sendAll(
    verb: string,
    send: (item: Import) => Promise<Partial<Answered> & Pick<Answered, 'result'>>,
  ): Promise<Answered[]> {
    return forEachZone(
      output,
      verb,
      imports,
      async (item) => ({ ...item, ...(await send(item)) }),
      ({ file }, detail) => failures.push({ file, detail }),
    );
  }

  output.warn(poolsWarning);
  if (asks || flags.dryRun || plan) {
    const previews = await sendAll('Checked', async ({ source, change }) => {
      const request = changeRequest(source.org, change.zone, { dryRun: true });
      // A policy would refuse the direct change that stands in for the rollout here.
      const sending = plan
        ? toChange(source, true).send(client, request, 'preview')
        : change.send(client, request, reason);
      return { result: await sending };
    });
    const wouldChange = previews.some(({ result }) => result.changed);
    if (flags.dryRun) {
      output.print(formatImports(context, previews));
      const exitCode = conclude(context, 'Dry run', previews, failures);
      return exitCode === EXIT.done && flags.exitCode && wouldChange ? EXIT.conflict : exitCode;
    }
    if (asks)
      output.warn([...formatImports(context, previews), ...formatFailures(context, failures)]);
    if (asks && wouldChange) await confirm(`Import? ${countOutcomes(previews, failures)}.`);
    imports = previews;
  }

  const done = await sendAll('Imported', async ({ source, change, result: preview }) => {
    const rollout =
      plan && preview && (await startRolloutOf(context, client, source, { preview, plan }));
    if (rollout) {
      const { pools } = preview.diff;
      const ofPools = pools
        ? [`Its pools are now ${formatPools(pools.after)}, whatever becomes of the rollout.`]
        : [];
      return {
        rollout,
        result: { ...preview, dry_run: false, notices: [...preview.notices, ...ofPools] },
      };
    }
    return {
      result: await applyChange(client, source.org, change, { preview: preview ?? null, reason }),
    };
  });
  if (!asks) output.print(formatImports(context, done));
  const exitCode = conclude(context, 'Zones', done, failures);
  if (wait === null || done.length === 0) return exitCode;

  const waitExitCode = await waitForAll(context, client, done, wait);
  // Again, and beside the verdict, which would otherwise pass for one on those pools.
  output.print(poolsWarning);
  if (failures.length > 0) {
    const files = failures.map(({ file }) => file);
    const names = listNames(files, flags.all);
    output.printSentence(`Not imported, and so not in that verdict: ${names}`, 'red');
  }
  return exitCode === EXIT.done ? waitExitCode : exitCode;
}

async function waitForAll(
  context: Context,
  client: TidemarkClient,
  done: Answered[],
  wait: WaitSettings,
): Promise<ExitCode> {
  const started = done.flatMap(({ source: { org }, rollout }): StartedRollout[] =>
    rollout ? [{ org, rollout }] : [],
  );
  const rollouts = await followRollouts(context, client, started, wait);
  if (rollouts.exitCode !== EXIT.done) {
    context.output.addToDocument({
      wait: { outcome: rollouts.exitCode === EXIT.aborted ? 'withdrawn' : 'timeout' },
    });
    return rollouts.exitCode;
  }
  const direct = done
    .filter(({ rollout }) => !rollout)
    .map(({ source: { org }, result }) => ({ ...result, org }));
  return waitForMany(context, client, [...direct, ...rollouts.versions], wait);
}

function describeIgnoredPools(
  { flags, output }: Context,
  pools: string[],
  sources: ZoneSource[],
): string[] {
  const wanted = formatPools([...new Set(pools)].sort());
  const ignored = sources
    .filter(({ existing, settingsFile }) => {
      const kept = settingsFile?.pools ?? existing?.pools;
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
  sources: ZoneSource[],
  zones: Zone[],
): void {
  const filed = new Set(sources.map(({ zone }) => zone));
  const others = zones.map(({ name }) => name).filter((name) => !filed.has(name));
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
