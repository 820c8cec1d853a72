import { useMutation } from '@tanstack/react-query';
import type { Rollout } from '@tidemark/contracts';
import { type MouseEvent, useRef, useState } from 'react';
import { useSession } from '../session/session.ts';

export type FinalAction = 'promote' | 'abort';
export type Action = 'pause' | 'resume' | FinalAction;

interface ActionRequest {
  action: Action;
  rollout: Rollout;
  reason?: string;
}

export interface Actions {
  /** The action whose dialog is open. */
  confirming: FinalAction | null;
  sending: Action | null;
  /** Of the last request, until the next one. */
  failure: { action: Action; error: Error } | null;
  openDialog(action: FinalAction): void;
  /** Does nothing while sending: a request cannot be called back. */
  closeDialog(): void;
  send(request: ActionRequest): void;
}

/** A double click's second click may land on a button that has only just appeared or come back. */
export function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail <= 1) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Sends one request at a time, and never repeats one: a second resume could approve another wave. */
export function useActions(org: string): Actions {
  const { client } = useSession();
  const [confirming, setConfirming] = useState<FinalAction | null>(null);
  // `isPending` turns true only with a later render.
  const isSending = useRef(false);
  const { mutate, reset, variables, isPending, error } = useMutation({
    mutationFn: ({ action, rollout, reason }: ActionRequest) => {
      const params = { org, zone: rollout.zone_id, rollout: rollout.id };
      return client.call(`${action}Rollout`, { params, body: { reason }, retries: 0 });
    },
    onSuccess: () => setConfirming(null),
    onSettled: () => {
      isSending.current = false;
    },
  });

  return {
    confirming,
    sending: isPending ? variables.action : null,
    failure: error && variables ? { action: variables.action, error } : null,
    openDialog(action: FinalAction): void {
      if (isSending.current) return;
      reset();
      setConfirming(action);
    },
    closeDialog(): void {
      if (!isSending.current) setConfirming(null);
    },
    send(request: ActionRequest): void {
      if (isSending.current) return;
      isSending.current = true;
      mutate(request);
    },
  };
}
