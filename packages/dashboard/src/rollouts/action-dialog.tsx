import { Button, Group, Modal, Stack, TextInput } from '@mantine/core';
import { LIMITS, type Rollout } from '@tidemark/contracts';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { UserText } from '../ui/user-text.tsx';
import { ActionFailure } from './action-failure.tsx';
import { RolloutDiff } from './details.tsx';
import { type Actions, type FinalAction, ignoreRepeatedClick } from './use-actions.ts';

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
  /** Null while its state is unknown. */
  rollout: Rollout | null;
  actions: Actions;
}

export function ActionDialog({ rollout, actions }: ActionDialogProps): ReactNode {
  const { confirming, sending, closeDialog } = actions;
  return (
    <Modal
      opened={confirming !== null}
      onClose={closeDialog}
      // The second click of a double click would close it again.
      closeOnClickOutside={false}
      closeButtonProps={{ 'aria-label': 'Close', disabled: sending !== null }}
      onClickCapture={ignoreRepeatedClick}
      title={confirming && `${WORDING[confirming].verb} this rollout?`}
      size="lg"
      padding="lg"
      transitionProps={{ duration: 0 }}
    >
      {confirming && <ActionForm action={confirming} rollout={rollout} actions={actions} />}
    </Modal>
  );
}

function ActionForm(props: ActionDialogProps & { action: FinalAction }): ReactNode {
  const { action, rollout, actions } = props;
  const [reason, setReason] = useState('');
  const isSending = actions.sending !== null;
  const isActive = rollout?.ended_at === null;
  // Once a request has gone out, closing the dialog cancels nothing.
  const canCancel = isActive && actions.failure === null;

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (isActive) actions.send({ action, rollout, reason: reason.trim() || undefined });
  }

  return (
    <Stack component="form" onSubmit={submit}>
      <ActionFailure actions={actions} />
      <Effect action={action} rollout={rollout} />
      {isActive && (
        <TextInput
          label="Reason (optional)"
          maxLength={LIMITS.reasonLength}
          readOnly={isSending}
          value={reason}
          onChange={(event) => setReason(event.currentTarget.value)}
        />
      )}
      <Group justify="end" gap="sm">
        <Button variant="default" disabled={isSending} onClick={actions.closeDialog}>
          {canCancel ? 'Cancel' : 'Back to the rollout'}
        </Button>
        <Button
          type="submit"
          color={action === 'abort' ? 'red.9' : undefined}
          disabled={!isActive}
          loading={isSending}
        >
          {WORDING[action].verb}
        </Button>
      </Group>
    </Stack>
  );
}

function Effect({ action, rollout }: { action: FinalAction; rollout: Rollout | null }): ReactNode {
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
      <RolloutDiff rollout={rollout} />
    </>
  );
}
