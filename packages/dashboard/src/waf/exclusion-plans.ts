import type { TidemarkClient } from '@tidemark/client';
import {
  LIMITS,
  type WafExclusion,
  whyNotExcludable,
  withDefaults,
  withoutRepeats,
  type Zone,
} from '@tidemark/contracts';
import type { Edit, NoChange } from '../changes/proposal.ts';
import { isAmong } from './requests.ts';

export type ExclusionEdit =
  { action: 'allow'; requestId: string } | { action: 'remove'; exclusion: WafExclusion };

function setting(waf_exclusions: WafExclusion[]): Edit {
  return { settings: { waf_exclusions } };
}

export async function planAllowing(
  client: TidemarkClient,
  requestId: string,
  zone: Zone,
  signal: AbortSignal,
): Promise<Edit | NoChange> {
  // The page's own list may end in the middle of this request's matches.
  const { items } = await client.call('listWafEvents', {
    params: { org: zone.org_id, zone: zone.zone_id },
    query: { request_id: requestId, limit: LIMITS.pageSize },
    signal,
  });
  if (items.length === 0) {
    return { why: 'This request’s events are no longer kept. Have the request repeated.' };
  }
  const why = whyNotExcludable(items);
  if (why !== null) return { why };

  const before = withDefaults(zone.settings).waf_exclusions;
  const after = withoutRepeats([...before, ...items.flatMap((match) => match.exclusion ?? [])]);
  if (after.length === before.length) {
    return { why: 'The zone already has the exclusions for this request.' };
  }
  if (after.length > LIMITS.exclusionsPerZone) {
    return {
      why: `This would make ${after.length} exclusions, and a zone can have ${LIMITS.exclusionsPerZone}. Remove some first.`,
    };
  }
  return setting(after);
}

export function planRemoving(exclusion: WafExclusion, zone: Zone): Edit | NoChange {
  const before = withDefaults(zone.settings).waf_exclusions;
  if (!isAmong(exclusion, before)) return { why: 'The zone no longer has this exclusion.' };
  return setting(before.filter((other) => !isAmong(other, [exclusion])));
}
