import { TidemarkError } from '@tidemark/client';
import pMap from 'p-map';
import { CommandError } from '../../exit.ts';
import { describeFailure } from '../failure.ts';
import type { Output } from '../terminal/output.ts';
import { startTally } from '../terminal/tally.ts';

const ZONES_AT_ONCE = 4;

/** A token with limits is refused for some zones and not for others. */
function wouldFailEveryZone(error: unknown): error is TidemarkError {
  if (!(error instanceof TidemarkError) || error.code === 'internal_error') return false;
  if (error.status === 403) return !error.detail.startsWith('This token is limited');
  return error.transient || error.status === 401;
}

/** Shows progress, and returns the results of those that did not fail. One failure holds back no other zone. */
export async function forEachZone<Item, Result>(
  output: Output,
  verb: string,
  items: Item[],
  work: (item: Item) => Promise<Result>,
  onFailure: (item: Item, detail: string) => void,
): Promise<Result[]> {
  const countOne = startTally(output, verb, items.length);
  let stopReason: string | null = null;

  async function doOne(item: Item): Promise<Result[]> {
    try {
      if (stopReason !== null) throw new CommandError(stopReason);
      return [await work(item)];
    } catch (error) {
      if (wouldFailEveryZone(error)) stopReason ??= `Not tried: ${error.detail}`;
      onFailure(item, describeFailure(error).detail);
      return [];
    } finally {
      if (stopReason === null) countOne();
    }
  }
  const results = await pMap(items, doOne, { concurrency: ZONES_AT_ONCE });
  output.clearLive();
  return results.flat();
}
