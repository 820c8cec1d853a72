import {
  isBundle,
  narrowestExclusionOf,
  sinceToMs,
  type WafEvents,
  type WafEventsQuery,
} from '@tidemark/contracts';
import type { ZoneEntry } from '@tidemark/core';
import { ProblemError } from '@tidemark/runtime';
import type { StoredWafEvent } from '@tidemark/waf-events';

export function wafEventsAnswer(
  zone: ZoneEntry,
  events: StoredWafEvent[],
  { since, request_id, limit }: WafEventsQuery,
): WafEvents {
  if (isBundle(zone.name)) throw new ProblemError('not_found', 'A bundle has no WAF.');
  const sinceMs = sinceToMs(since);
  const wanted = events
    .filter((event) => event.atMs >= sinceMs)
    .filter((event) => request_id === undefined || event.request_id === request_id)
    // Several gateways write them.
    .sort((a, b) => b.atMs - a.atMs);
  const items = wanted.slice(0, limit).map(({ atMs, ...event }) => ({
    at: new Date(atMs).toISOString(),
    ...event,
    exclusion: narrowestExclusionOf(event),
  }));
  return { zone_id: zone.id, zone: zone.name, items, more: wanted.length > limit };
}
