import {
  isOutage,
  nodesBehind,
  nodesRejecting,
  type TidemarkClient,
  type WaitResult,
} from '@tidemark/client';
import { count, describeCaches, type Propagation, printable } from '@tidemark/contracts';
import { sleep } from '@tidemark/timing';
import pMap from 'p-map';
import { EXIT, type ExitCode } from '../../exit.ts';
import { groupBy } from '../collect.ts';
import type { Context } from '../context.ts';
import { firstLines, formatDuration, listNames } from '../terminal/format.ts';
import { alignColumns, indent } from '../terminal/table.ts';
import { startTally } from '../terminal/tally.ts';
import type { WaitSettings } from '../values.ts';
import { verifyMany } from '../verify/command.ts';
import type { SavedVersion } from '../zones/change.ts';
import { deadlineSignal } from './deadline.ts';
import { exitCodeOf, isZoneGone } from './follow-wait.ts';

const CONCURRENT_REQUESTS = 8;
const ROUND_PAUSE_MS = 500;
const REQUEST_TIMEOUT_MS = 10_000;
/** Enough to say why a zone is behind, without reading the whole fleet for each zone. */
const NODES_PER_ANSWER = 100;

const NO_ANSWER = 'the server has not answered';

interface ManySettings extends WaitSettings {
  /** The zones are to leave `pool`, and some may have done so in an earlier version. */
  isLeavingPool?: boolean;
}

interface ZoneWait extends SavedVersion {
  /** Starts as `timeout`, and changes when the server gives an outcome. */
  outcome: WaitResult['outcome'];
  why: string | null;
  empty_pools?: string[];
  cached_until?: string | null;
}

/**
 * One verdict for many zones. It asks in rounds instead of holding requests, so that a few stuck
 * zones cannot occupy every connection and keep the others from being asked.
 */
export async function waitForMany(
  context: Context,
  client: TidemarkClient,
  versions: SavedVersion[],
  settings: ManySettings,
): Promise<ExitCode> {
  const { output } = context;
  const waits = versions.map(({ org, zone_id, zone, version, change_id }): ZoneWait => {
    return { org, zone_id, zone, version, change_id, outcome: 'timeout', why: NO_ANSWER };
  });
  output.print(
    `Waiting up to ${formatDuration(settings.timeoutMs)} for ${count(waits.length, 'zone')}.`,
  );
  const countOne = startTally(output, 'Propagated', waits.length);
  const signal = deadlineSignal(settings.timeoutMs);
  const leftOut = new Set<string>();
  const caveatsByZone = new Map<string, Propagation['caveats']>();
  let isUnreachable = false;

  async function ask(wait: ZoneWait): Promise<void> {
    if (isUnreachable) return;
    const attempt = { timeoutMs: REQUEST_TIMEOUT_MS, retries: 0, signal };
    try {
      const answer = await client.call('getPropagation', {
        params: { org: wait.org, zone: wait.zone_id },
        query: {
          version: wait.version,
          change_id: wait.change_id ?? undefined,
          ignore_offline: settings.ignoreOffline,
          role: settings.role,
          pool: settings.pool,
          limit: NODES_PER_ANSWER,
        },
        ...attempt,
      });
      const { empty_pools, cached_until, caveats } = answer;
      Object.assign(wait, progressIn(answer, settings), { empty_pools, cached_until });
      caveatsByZone.set(wait.zone, caveats);
      for (const { name, maintenance, silent, status } of answer.nodes) {
        if (maintenance || (silent && settings.ignoreOffline && status !== 'revoked'))
          leftOut.add(name);
      }
      if (wait.outcome === 'done') countOne();
    } catch (error) {
      if (signal?.aborted) return;
      if (isZoneGone(error)) {
        Object.assign(wait, { outcome: 'superseded', why: 'a restore has taken it away' });
        return;
      }
      if (!isOutage(error, false)) throw error;
      wait.why = error.detail;
      isUnreachable = true;
    }
  }

  while (true) {
    isUnreachable = false;
    const open = waits.filter((wait) => wait.outcome === 'timeout');
    await pMap(open, ask, { concurrency: CONCURRENT_REQUESTS });
    const outcomes = new Set(open.map((wait) => wait.outcome));
    if (!outcomes.has('timeout') || outcomes.has('rejected')) break;
    if (signal === undefined || signal.aborted) break;
    await sleep(ROUND_PAUSE_MS);
  }
  output.print(groupCaveats(caveatsByZone, context.flags.all));
  const exitCode = report(context, waits, [...leftOut]);
  if (exitCode !== EXIT.done || !settings.verify) return exitCode;
  return verifyMany(context, client, versions, settings);
}

function progressIn(
  answer: Propagation,
  settings: ManySettings,
): Pick<ZoneWait, 'outcome' | 'why'> {
  if (settings.isLeavingPool && answer.reason === 'not_in_pool')
    return { outcome: 'done', why: null };
  if (answer.outcome !== 'waiting') return { outcome: answer.outcome, why: answer.message };
  const [rejecting] = nodesRejecting(answer);
  const node = rejecting ?? nodesBehind(answer)[0];
  return {
    outcome: rejecting && settings.failFast ? 'rejected' : 'timeout',
    why: node ? `${node.name} (${node.status}): ${node.message}` : answer.message,
  };
}

/** Each once, with the zones that it concerns. Caches get one line of their own. */
function groupCaveats(caveatsByZone: Map<string, Propagation['caveats']>, all?: boolean): string[] {
  const caveats = [...caveatsByZone].flatMap(([zone, ofZone]) =>
    ofZone.filter(({ reason }) => reason !== 'caches').map(({ message }) => ({ zone, message })),
  );
  return groupBy(caveats, ({ message }) => message).map((group) => {
    const zones = group.map(({ zone }) => zone).sort();
    return printable(`${group[0].message} That concerns ${listNames(zones, all)}.`);
  });
}

function report({ flags, output }: Context, waits: ZoneWait[], leftOut: string[]): ExitCode {
  const unfinished = waits.filter((wait) => wait.outcome !== 'done');
  const worst = unfinished.find((wait) => exitCodeOf(wait) === EXIT.timeout) ?? unfinished[0];
  output.addToDocument({
    wait: { outcome: worst?.outcome ?? 'done', unfinished, left_out: leftOut },
  });
  const total = count(waits.length, 'zone');
  if (worst === undefined) {
    output.printSentence(`Propagated: ${waits.length} of ${total}.`, 'green');
    const expiries = waits.flatMap((wait) => wait.cached_until ?? []).sort();
    output.print(describeCaches(expiries.at(-1) ?? null) ?? []);
    return EXIT.done;
  }
  const lines = alignColumns(unfinished.map((wait) => [wait.zone, wait.why ?? '']));
  output.warn([
    output.colors.red(`Not propagated: ${unfinished.length} of ${total}. The changes stay saved.`),
    ...indent(firstLines(lines, 'zone', flags.all)),
  ]);
  return exitCodeOf(worst);
}
