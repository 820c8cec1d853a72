import type { Rollout } from '@tidemark/contracts';
import { useState } from 'react';
import { type Sending, useSend } from '../changes/use-send.ts';
import { useSession } from '../session/session.ts';
import { spellDomain } from '../ui/user-text.tsx';

export type FinalAction = 'promote' | 'abort';

interface ActionRequest {
  action: 'pause' | 'resume' | FinalAction;
  rollout: Rollout;
  reason?: string;
}

export interface Actions extends Sending<ActionRequest> {
  /** The action whose dialog is open. */
  confirming: FinalAction | null;
  openDialog(action: FinalAction): void;
  closeDialog(): void;
}

/** It never repeats a request: a second resume could approve another wave. */
export function useActions(org: string, state: Rollout['state'] | undefined): Actions {
  const { client } = useSession();
  const [confirming, setConfirming] = useState<FinalAction | null>(null);
  const sending = useSend(
    async ({ action, rollout, reason }: ActionRequest) => {
      const params = { org, zone: rollout.zone_id, rollout: rollout.id };
      await client.call(`${action}Rollout`, { params, body: { reason }, retries: 0 });
      setConfirming(null);
    },
    { describe: ({ action, rollout }) => `${action} the rollout of ${spellDomain(rollout.zone)}` },
  );

  // A failed pause or resume says nothing of a rollout that has gone on since.
  const hasMovedOn = !confirming && state !== undefined && state !== sending.request?.rollout.state;
  return {
    ...sending,
    error: hasMovedOn ? null : sending.error,
    confirming,
    openDialog(action: FinalAction): void {
      sending.reset();
      setConfirming(action);
    },
    closeDialog: () => setConfirming(null),
  };
}
