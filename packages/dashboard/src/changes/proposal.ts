import { type CallOptions, type TidemarkClient, TidemarkError } from '@tidemark/client';
import type { ChangeResult, RecordDiff, Zone, ZoneDiff } from '@tidemark/contracts';
import { changePath, rolloutPath, type ZoneRef, zonePath } from '../paths.ts';
import { hasStatus } from '../session/session.ts';
import type { RolloutPlan } from './choices.tsx';

export type Edit = Pick<
  NonNullable<CallOptions<'changeZone'>['body']>,
  'changes' | 'settings' | 'add_pools' | 'remove_pools'
>;
/** What cannot be a rollout, and has a route of its own. */
type Action =
  | { action: 'rollback'; version: number }
  | { action: 'import'; file: Uint8Array; publishProxied: boolean; unsigned: boolean }
  | { action: 'move'; org: string }
  | { action: 'delete' };

/** `warning` is what the form knows, and the server does not. */
export type Change = (Edit | Action) & { warning?: string };

/** Why there is no change to propose. */
export interface NoChange {
  why: string;
}

/** Works out the change for the zone as it is now. */
export type Plan = (
  zone: Zone,
  signal: AbortSignal,
) => Change | NoChange | Promise<Change | NoChange>;

export interface Proposal {
  /** As it was read. The change applies to this version or not at all. */
  zone: Zone;
  change: Change;
  rollout: 'impossible' | 'unwanted' | 'wanted' | 'required';
  diff: ZoneDiff;
  notices: string[];
}

interface Attempt {
  reason?: string;
  rolloutPlan?: RolloutPlan;
  dryRun?: boolean;
  diffOffset?: number;
  idempotencyKey?: string;
  signal?: AbortSignal;
}

interface Outcome extends Pick<Proposal, 'diff' | 'notices'> {
  changed: boolean;
  /** Of the page that follows it. */
  pathIn(zone: ZoneRef): string;
}

const IMPORT_LIMIT_MS = 120_000;

const POOLS_APART: NoChange = {
  why: 'This zone’s settings must go out as a rollout, and pools cannot. Go back, and change the pools separately.',
};
const POOLS_NOT_STAGED: NoChange = {
  why: 'A change of pools cannot be a rollout. Untick that below, or go back and change the pools separately.',
};
const ONE_ROLLOUT: NoChange = {
  why: 'The zone has a rollout under way, and can have only one. Wait for it, or abort it under Rollouts.',
};

export function isRolloutRequired(error: unknown): boolean {
  return error instanceof TidemarkError && error.code === 'rollout_required';
}

/** Nothing was changed, and a new proposal could succeed. */
export function isOutdated(error: unknown): boolean {
  return hasStatus(error, 412) || isRolloutRequired(error);
}

export function isStaged({ rollout }: Pick<Proposal, 'rollout'>): boolean {
  return rollout === 'wanted' || rollout === 'required';
}

/** Each is forced: the preview names what that risks, and confirming it is the consent. */
function sendAction(
  client: TidemarkClient,
  request: CallOptions<'changeZone'>,
  change: Action,
  { reason, diffOffset }: Attempt,
): Promise<ChangeResult> {
  const { query } = request;
  switch (change.action) {
    case 'rollback':
      return client.call('rollback', {
        ...request,
        query: { ...query, diff_offset: diffOffset },
        body: { version: change.version, force: true, reason },
      });
    case 'import': {
      const { file, unsigned, publishProxied: publish_proxied } = change;
      return client.call('importZoneFile', {
        ...request,
        query: { ...query, force: true, unsigned, publish_proxied, reason },
        body: file,
        timeoutMs: IMPORT_LIMIT_MS,
      });
    }
    case 'move':
      return client.call('moveZone', { ...request, body: { org: change.org, reason } });
    case 'delete':
      return client.call('deleteZone', {
        ...request,
        query: { ...query, force: true },
        body: { reason },
      });
  }
}

/** The preview and the change itself are the same request, so that one cannot differ from the other. */
export async function submit(
  client: TidemarkClient,
  proposal: Pick<Proposal, 'zone' | 'change' | 'rollout'>,
  attempt: Attempt,
): Promise<Outcome> {
  const { zone } = proposal;
  const { warning: _warning, ...change } = proposal.change;
  const { reason, rolloutPlan, dryRun, idempotencyKey, signal } = attempt;
  const request = {
    params: { org: zone.org_id, zone: zone.zone_id },
    ifMatch: zone.change_id ?? zone.version,
    query: { dry_run: dryRun },
    idempotencyKey,
    signal,
  };
  if (isStaged(proposal) && !('action' in change)) {
    const { changes, settings } = change;
    const body = { changes, settings, reason, ...rolloutPlan };
    const rollout = await client.call('startRollout', { ...request, body });
    return { ...rollout, changed: true, pathIn: (ref) => rolloutPath(ref, rollout.id) };
  }
  const result = await ('action' in change
    ? sendAction(client, request, change, attempt)
    : client.call('changeZone', { ...request, body: { ...change, reason } }));
  const owner = 'org' in change && { org: change.org };
  return {
    ...result,
    pathIn: (ref) =>
      result.change_id ? changePath({ ...ref, ...owner }, result.change_id) : zonePath(ref),
  };
}

/** Changes nothing. */
export async function propose(
  client: TidemarkClient,
  params: ZoneRef,
  plan: Plan,
  { wantsRollout, signal }: { wantsRollout: boolean; signal: AbortSignal },
): Promise<Proposal | NoChange> {
  const zone = await client.call('getZone', { params, signal });
  const change = await plan(zone, signal);
  if ('why' in change) return change;

  const preview = async (rollout: Proposal['rollout']): Promise<Proposal | NoChange> => {
    const { changed, diff, notices } = await submit(
      client,
      { zone, change, rollout },
      { dryRun: true, signal },
    );
    return changed
      ? {
          zone,
          change,
          rollout,
          diff,
          notices: change.warning ? [change.warning, ...notices] : notices,
        }
      : { why: 'The zone is like that already. There is nothing to change.' };
  };
  const isStageable = !(
    'action' in change ||
    change.add_pools?.length ||
    change.remove_pools?.length
  );
  if (wantsRollout && !isStageable) return POOLS_NOT_STAGED;
  const chosen = wantsRollout ? 'wanted' : 'unwanted';
  return preview(isStageable ? chosen : 'impossible')
    .catch((error: unknown) => {
      if (!isRolloutRequired(error)) throw error;
      return isStageable ? preview('required') : POOLS_APART;
    })
    .catch((error: unknown) => {
      if (error instanceof TidemarkError && error.code === 'rollout_in_progress')
        return ONE_ROLLOUT;
      throw error;
    });
}

export async function loadMoreOfDiff(
  client: TidemarkClient,
  proposal: Proposal,
  shown: RecordDiff[],
): Promise<RecordDiff[]> {
  return (await submit(client, proposal, { dryRun: true, diffOffset: shown.length })).diff.records;
}
