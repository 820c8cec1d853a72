import type { TidemarkClient, WatchOptions } from '@tidemark/client';
import type { Propagation } from '@tidemark/contracts';
import type { ZoneRef } from '../paths.ts';
import { hasStatus } from '../session/session.ts';

const ANSWER_LIMIT_MS = 3000;

/**
 * Follows the zone that the URL names. A stream stays with its zone after a deletion, and that
 * zone's status must not be shown for a new zone with the same name.
 */
export async function* watchZone(
  client: TidemarkClient,
  zone: WatchOptions,
  signal: AbortSignal,
): AsyncGenerator<Propagation> {
  while (!signal.aborted) {
    for await (const answer of client.watchPropagation({ ...zone, signal })) {
      const mayBeReplaced = answer.deleted && zone.zone.toLowerCase() !== answer.zone_id;
      if (mayBeReplaced && (await exists(client, zone, signal))) break;
      yield answer;
    }
  }
}

async function exists(
  client: TidemarkClient,
  { org, zone }: ZoneRef,
  signal: AbortSignal,
): Promise<boolean> {
  try {
    const limits = { signal, retries: 0, timeoutMs: ANSWER_LIMIT_MS };
    await client.call('getZone', { params: { org, zone }, ...limits });
    return true;
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    throw error;
  }
}
