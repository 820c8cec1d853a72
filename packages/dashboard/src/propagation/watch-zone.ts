import { ignoreStatus, type TidemarkClient, type WatchOptions } from '@tidemark/client';
import type { Propagation } from '@tidemark/contracts';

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
  async function isNameInUse(): Promise<boolean> {
    const params = { org: zone.org, zone: zone.zone };
    const request = { params, signal, retries: 0, timeoutMs: ANSWER_LIMIT_MS };
    return (await client.call('getZone', request).catch(ignoreStatus(404))) !== null;
  }

  while (!signal.aborted) {
    for await (const answer of client.watchPropagation({ ...zone, signal })) {
      const mayBeReplaced = answer.deleted && zone.zone.toLowerCase() !== answer.zone_id;
      if (mayBeReplaced && (await isNameInUse())) break;
      yield answer;
    }
  }
}
