import { type TidemarkClient, TidemarkError } from '@tidemark/client';
import {
  LIMITS,
  type WafExclusion,
  whyNotExcludable,
  withDefaults,
  withoutRepeats,
  type Zone,
  type ZoneDiff,
} from '@tidemark/contracts';
import type { ZoneRef } from '../paths.ts';
import { isAmong } from './requests.ts';

export type ExclusionEdit =
  { action: 'allow'; requestId: string } | { action: 'remove'; exclusion: WafExclusion };

export interface Proposal {
  /** As it was read. The change applies to this version or not at all. */
  zone: Zone;
  /** The whole new list. */
  exclusions: WafExclusion[];
  needsRollout: boolean;
  diff: ZoneDiff;
  notices: string[];
}

/** Why there is no change to propose. */
export interface NoProposal {
  why: string;
}

interface Lookup extends ZoneRef {
  client: TidemarkClient;
  signal: AbortSignal;
}

export function isRolloutRequired(error: unknown): boolean {
  return error instanceof TidemarkError && error.code === 'rollout_required';
}

/** Works out what an edit would change, and changes nothing. */
export async function propose(edit: ExclusionEdit, lookup: Lookup): Promise<Proposal | NoProposal> {
  const { client, org, signal } = lookup;
  const zone = await client.call('getZone', { params: { org, zone: lookup.zone }, signal });
  const exclusions =
    edit.action === 'allow'
      ? await listAllowing(edit.requestId, zone, lookup)
      : listWithout(edit.exclusion, zone);
  if ('why' in exclusions) return exclusions;

  const dryRun = {
    params: { org, zone: zone.zone_id },
    query: { dry_run: true },
    body: { settings: { waf_exclusions: exclusions } },
    ifMatch: zone.version,
    signal,
  };
  try {
    const { diff, notices } = await client.call('updateZone', dryRun);
    return { zone, exclusions, needsRollout: false, diff, notices };
  } catch (error) {
    if (!isRolloutRequired(error)) throw error;
    const { diff, notices } = await client.call('startRollout', dryRun);
    return { zone, exclusions, needsRollout: true, diff, notices };
  }
}

async function listAllowing(
  requestId: string,
  zone: Zone,
  { client, org, signal }: Lookup,
): Promise<WafExclusion[] | NoProposal> {
  // The page's own list may end in the middle of this request's matches.
  const { items } = await client.call('listWafEvents', {
    params: { org, zone: zone.zone_id },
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
  return after;
}

function listWithout(exclusion: WafExclusion, zone: Zone): WafExclusion[] | NoProposal {
  const before = withDefaults(zone.settings).waf_exclusions;
  if (!isAmong(exclusion, before)) return { why: 'The zone no longer has this exclusion.' };
  return before.filter((other) => !isAmong(other, [exclusion]));
}
