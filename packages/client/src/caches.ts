import type { Propagation } from '@tidemark/contracts';

const MINUTE_MS = 60_000;

/** Null once caches have run out. The minute is rounded up, so that it is never too early. */
export function describeCaches(
  { cached_until }: Pick<Propagation, 'cached_until'>,
  nowMs = Date.now(),
): string | null {
  const untilMs = cached_until ? Date.parse(cached_until) : 0;
  if (untilMs <= nowMs) return null;
  const until = new Date(Math.ceil(untilMs / MINUTE_MS) * MINUTE_MS).toISOString();
  const [date, time] = [until.slice(0, 10), until.slice(11, 16)];
  const day = new Date(nowMs).toISOString().startsWith(date) ? '' : ` on ${date}`;
  return `Resolvers may keep the old answer until ${time} UTC${day}.`;
}
