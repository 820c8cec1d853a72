import { LIMITS, type WafMatch } from '@tidemark/contracts';
import { REDIS_KEYS, redisFailure } from '@tidemark/runtime';
import type { ChainableCommander, Redis } from 'ioredis';

const KEPT_MS = LIMITS.wafEventHours * 3_600_000;
/** Shared out among the zones that have events, so that they cannot fill Redis. */
const EVENTS_OF_ALL_ZONES = 100_000;
const FEWEST_PER_ZONE = 20;

export interface StoredWafEvent extends WafMatch {
  atMs: number;
  node: string;
}

async function run(commands: ChainableCommander): Promise<unknown[]> {
  const replies = (await commands.exec()) ?? [];
  return replies.map(([error, result]) => {
    if (error) throw error;
    return result;
  });
}

/** Each zone has a list of its own, so a flood pushes out only that zone's events. */
export async function storeWafEvents(
  redis: Redis,
  byZone: Map<string, StoredWafEvent[]>,
): Promise<void> {
  const nowMs = Date.now();
  const { wafZones, wafEventsOf } = REDIS_KEYS;
  const counting = redis.pipeline().zremrangebyscore(wafZones, 0, nowMs - KEPT_MS);
  for (const zoneId of byZone.keys()) counting.zadd(wafZones, nowMs, zoneId);
  const zoneCount = Number((await run(counting.zcard(wafZones))).at(-1));
  const share = Math.floor(EVENTS_OF_ALL_ZONES / zoneCount);
  const kept = Math.min(Math.max(share, FEWEST_PER_ZONE), LIMITS.wafEventsPerZone);

  const writing = redis.pipeline();
  for (const [zoneId, events] of byZone) {
    const key = wafEventsOf + zoneId;
    writing.lpush(key, ...events.map((event) => JSON.stringify(event)));
    writing.ltrim(key, 0, kept - 1).pexpire(key, KEPT_MS);
  }
  await run(writing);
}

/** Newest first. */
export async function readWafEvents(redis: Redis, zoneId: string): Promise<StoredWafEvent[]> {
  const lines = await redis.lrange(REDIS_KEYS.wafEventsOf + zoneId, 0, -1).catch((error) => {
    throw redisFailure(error);
  });
  const events = lines.map((line): StoredWafEvent => JSON.parse(line));
  return events.filter(({ atMs }) => atMs > Date.now() - KEPT_MS);
}
