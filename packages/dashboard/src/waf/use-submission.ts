import { useMutation } from '@tanstack/react-query';
import type { TidemarkClient } from '@tidemark/client';
import { useRef } from 'react';
import { useLocation } from 'wouter';
import { isRefusal } from '../live/follow.ts';
import { changePath, rolloutPath, zonePath } from '../paths.ts';
import { hasStatus, useSession } from '../session/session.ts';
import { isRolloutRequired, type Proposal } from './proposal.ts';

interface Attempt {
  proposal: Proposal;
  reason: string | undefined;
  idempotencyKey: string;
}

export interface Submission {
  isSending: boolean;
  /** Of the last attempt, until the next one. */
  error: Error | null;
  /** The last attempt may have taken effect, so `send` repeats it as it was. */
  isUnconfirmed: boolean;
  send(proposal: Proposal, reason: string | undefined): void;
}

/** Nothing was changed, and a new proposal could succeed. */
export function isOutdated(error: Error): boolean {
  return hasStatus(error, 412) || isRolloutRequired(error);
}

/** `crypto.randomUUID` is missing from a page served over plain HTTP. */
function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** Resolves to the address of the page that follows the change. */
async function submit(client: TidemarkClient, org: string, attempt: Attempt): Promise<string> {
  const { proposal, reason, idempotencyKey } = attempt;
  const { zone, exclusions, needsRollout } = proposal;
  const ref = { org, zone: zone.name };
  const request = {
    params: { org, zone: zone.zone_id },
    body: { settings: { waf_exclusions: exclusions }, reason },
    ifMatch: zone.version,
    idempotencyKey,
  };
  if (needsRollout) return rolloutPath(ref, (await client.call('startRollout', request)).id);
  const { change_id } = await client.call('updateZone', request);
  return change_id === null ? zonePath(ref) : changePath(ref, change_id);
}

/** Sends one attempt at a time, and opens the change's page once the server confirms it. */
export function useSubmission(org: string, onOutdated: () => Promise<unknown>): Submission {
  const { client } = useSession();
  const [, navigate] = useLocation();
  // `isPending` turns true only with a later render.
  const isSending = useRef(false);
  const { mutate, variables, isPending, error } = useMutation({
    mutationFn: (attempt: Attempt) => submit(client, org, attempt),
    onError: async (failure) => {
      if (isOutdated(failure)) await onOutdated();
      isSending.current = false;
    },
  });
  const isUnconfirmed = error !== null && !isRefusal(error);

  return {
    isSending: isPending,
    error,
    isUnconfirmed,
    send(proposal: Proposal, reason: string | undefined): void {
      if (isSending.current) return;
      isSending.current = true;
      // Under a new key, a repeat would get a 412 for the version that it had made itself.
      const attempt = isUnconfirmed
        ? variables
        : { proposal, reason, idempotencyKey: newIdempotencyKey() };
      if (attempt) mutate(attempt, { onSuccess: (path) => navigate(path) });
    },
  };
}
