import { isOutage, type TidemarkClient } from '@tidemark/client';
import { type ChangeResult, count, isFinished, type Rollout } from '@tidemark/contracts';
import { sleep } from '@tidemark/timing';
import pMap from 'p-map';
import { EXIT, type ExitCode } from '../../exit.ts';
import type { Context } from '../context.ts';
import { describeState } from '../rollouts/describe.ts';
import { forRollout, timeForPlanMs } from '../rollouts/follow.ts';
import type { RolloutPlan } from '../rollouts/plan.ts';
import { firstLines, formatDuration } from '../terminal/format.ts';
import { alignColumns, indent } from '../terminal/table.ts';
import { startTally } from '../terminal/tally.ts';
import type { WaitSettings } from '../values.ts';
import { applyChange, changeRequest, type SavedVersion } from '../zones/change.ts';
import { rolloutFromFiles } from './folder-changes.ts';
import type { ZoneSource } from './org-folders.ts';

const CONCURRENT_REQUESTS = 8;
const ROUND_PAUSE_MS = 500;

export interface StartedRollout {
  org: string;
  rollout: Rollout;
}

/** Null for a zone that is new, or has nothing that can be staged. Its pools change at once. */
export async function startRolloutOf(
  { flags }: Context,
  client: TidemarkClient,
  source: ZoneSource,
  { preview, plan }: { preview: ChangeResult; plan: RolloutPlan },
): Promise<Rollout | null> {
  const { org, existing } = source;
  const { settings, records, pools } = preview.diff;
  if (!existing || settings.length + records.length === 0) return null;
  const change = rolloutFromFiles(source, existing, plan, flags);
  const ifMatch = preview.base_change_id;
  const rollout = await applyChange(client, org, change, {
    preview: null,
    reason: flags.reason,
    ifMatch,
  });
  if (pools) {
    const request = changeRequest(org, rollout.zone_id, { ifMatch });
    await client.call('updateZone', {
      ...request,
      body: { pools: pools.after, reason: flags.reason },
    });
  }
  return rollout;
}

/** Waits until each is completed or withdrawn. Returns the versions that they made. */
export async function followRollouts(
  { flags, output }: Context,
  client: TidemarkClient,
  started: StartedRollout[],
  wait: WaitSettings,
): Promise<{ exitCode: ExitCode; versions: SavedVersion[] }> {
  const [first] = started;
  if (!first) return { exitCode: EXIT.done, versions: [] };
  const timeoutMs = forRollout(flags, wait).timeoutMs ?? timeForPlanMs(first.rollout);
  const deadlineMs = performance.now() + timeoutMs;
  const total = count(started.length, 'rollout');
  output.print(`Waiting up to ${formatDuration(timeoutMs)} for ${total}.`);
  const countOne = startTally(output, 'Finished', started.length);

  async function refresh(item: StartedRollout): Promise<void> {
    const params = { org: item.org, zone: item.rollout.zone_id, rollout: item.rollout.id };
    try {
      item.rollout = await client.call('getRollout', { params, retries: 0 });
      if (isFinished(item.rollout)) countOne();
    } catch (error) {
      if (!isOutage(error, false)) throw error;
    }
  }
  const findOpen = (): StartedRollout[] => started.filter(({ rollout }) => !isFinished(rollout));
  while (findOpen().length > 0 && performance.now() < deadlineMs) {
    await sleep(ROUND_PAUSE_MS);
    await pMap(findOpen(), refresh, { concurrency: CONCURRENT_REQUESTS });
  }
  output.clearLive();
  output.addToDocument({ rollouts: started.map(({ rollout }) => rollout) });

  const versions = started.flatMap(({ org, rollout: { zone_id, zone, version, change_id } }) =>
    version === null ? [] : { org, zone_id, zone, version, change_id },
  );
  const others = started.map(({ rollout }) => rollout).filter(({ state }) => state !== 'completed');
  if (others.length === 0) return { exitCode: EXIT.done, versions };
  const lines = alignColumns(others.map((rollout) => [rollout.zone, describeState(rollout)]));
  output.warn([
    output.colors.red(`Not completed: ${others.length} of ${total}.`),
    ...indent(firstLines(lines, 'zone', flags.all)),
  ]);
  return { exitCode: findOpen().length > 0 ? EXIT.timeout : EXIT.aborted, versions };
}
