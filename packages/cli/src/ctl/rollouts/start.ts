import { describePlan, TidemarkError } from '@tidemark/client';
import { printable, type Rollout } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { connectToChange } from '../connection.ts';
import { type Context, DEFAULT } from '../context.ts';
import { confirm, requireTerminal } from '../terminal/confirm.ts';
import { parseChangeSettings, parseIfVersion } from '../values.ts';
import { changeRequest, type IfMatch } from '../zones/change.ts';
import { formatPreview } from '../zones/diff.ts';
import { followRollout, timeForPlanMs } from './follow.ts';
import type { RolloutBody } from './plan.ts';

/** The steps of a change with --rollout: preview, confirm, start, wait. */
export async function runRollout(
  context: Context,
  zone: string,
  given: RolloutBody,
  ifMatch?: IfMatch,
): Promise<ExitCode> {
  const { flags, output } = context;
  const { reason, wait } = parseChangeSettings(flags);
  const asks = !flags.yes && !flags.dryRun;
  if (asks) requireTerminal();
  const ifVersion = parseIfVersion(flags);
  const connection = await connectToChange(flags, zone);
  const { client, org } = connection;
  const body = { ...given, reason };

  let preview: Rollout | null = null;
  if (asks || flags.dryRun) {
    preview = await client.call('startRollout', {
      ...changeRequest(org, zone, { dryRun: true, ifMatch: ifVersion }),
      body,
    });
    const lines = formatPreview(output.colors, preview);
    if (flags.dryRun) {
      output.print([...lines, `Dry run: this would go out in ${describePlan(preview)}.`]);
      output.addToDocument(preview);
      return EXIT.done;
    }
    output.warn(lines);
    await confirm(`Roll this out to ${preview.zone} in ${describePlan(preview)}?`);
  }

  const request = {
    ...changeRequest(org, preview?.zone_id ?? zone),
    ifMatch: ifMatch ?? preview?.base_change_id ?? ifVersion,
  };
  const rollout = await client
    .call('startRollout', { ...request, body })
    .catch((error: unknown) => {
      if (!(error instanceof TidemarkError) || error.status !== 412 || ifVersion) throw error;
      throw new CommandError(
        `${zone} changed while you were reading the diff. Nothing was started.`,
        EXIT.conflict,
      );
    });
  output.addToDocument(rollout);
  if (preview === null) output.print(formatPreview(output.colors, rollout));
  output.print(printable(`Rolling out to ${rollout.zone} in ${describePlan(rollout)}.`));
  if (wait === null) {
    output.print(
      printable(`Follow it with: tidemark ctl rollouts wait ${rollout.zone} ${rollout.id}`),
    );
    return EXIT.done;
  }
  const timeoutMs = flags.wait === DEFAULT ? timeForPlanMs(rollout) : wait.timeoutMs;
  return followRollout(connection, rollout, { ...wait, timeoutMs, all: flags.all }, output);
}
