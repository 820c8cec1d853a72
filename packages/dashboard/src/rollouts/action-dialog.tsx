import { useInputState } from '@mantine/hooks';
import type { Rollout } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { SendFailure } from '../changes/send-failure.tsx';
import { Dialog, ReasonInput } from '../ui/dialog.tsx';
import { UserText } from '../ui/user-text.tsx';
import { RolloutDiff } from './details.tsx';
import type { Actions, FinalAction } from './use-actions.ts';

const WORDING = {
  promote: {
    verb: 'Promote',
    effect:
      'This skips the remaining waves and gates, and makes the change a version for every node:',
  },
  abort: {
    verb: 'Abort',
    effect:
      'This withdraws the change from the nodes that have it, and it never becomes a version:',
  },
} as const;

interface ActionDialogProps {
  org: string;
  action: FinalAction;
  /** Null while its state is unknown. */
  rollout: Rollout | null;
  actions: Actions;
}

export function ActionDialog({ org, action, rollout, actions }: ActionDialogProps): ReactNode {
  const [reason, setReason] = useInputState('');
  const isActive = rollout?.ended_at === null;
  const { verb } = WORDING[action];
  return (
    <Dialog
      title={`${verb} this rollout?`}
      verb={verb}
      // Once a request has gone out, closing the dialog cancels nothing.
      closeLabel={isActive && actions.error === null ? undefined : 'Back to the rollout'}
      isDestructive={action === 'abort'}
      isSending={actions.isSending}
      onClose={actions.closeDialog}
      onSubmit={
        isActive
          ? () => actions.send({ action, rollout, reason: reason.trim() || undefined })
          : null
      }
    >
      <SendFailure sending={actions} act={action} />
      <Effect org={org} action={action} rollout={rollout} />
      {isActive && <ReasonInput value={reason} readOnly={actions.isSending} onChange={setReason} />}
    </Dialog>
  );
}

function Effect({ org, action, rollout }: Omit<ActionDialogProps, 'actions'>): ReactNode {
  if (rollout === null)
    return <p role="status">The rollout’s state is unknown until the server answers.</p>;
  if (rollout.ended_at !== null) {
    return (
      <p role="status">
        The rollout is {rollout.state} now. <UserText text={rollout.why ?? ''} />
      </p>
    );
  }
  return (
    <>
      <p>{WORDING[action].effect}</p>
      <RolloutDiff org={org} rollout={rollout} />
    </>
  );
}
