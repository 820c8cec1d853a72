import { TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { LIMITS } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { SendFailure } from '../changes/send-failure.tsx';
import { useSend } from '../changes/use-send.ts';
import { useSession } from '../session/session.ts';
import { Dialog, ReasonInput } from '../ui/dialog.tsx';

interface DrainDialogProps {
  name: string;
  /** No other node of its pool is in service. */
  isLast: boolean;
  onDone(): void;
  onClose(): void;
}

export function DrainDialog({ name, isLast, onDone, onClose }: DrainDialogProps): ReactNode {
  const { client } = useSession();
  const [duration, setDuration] = useInputState('30m');
  const [reason, setReason] = useInputState('');
  const sending = useSend(
    (body: { for: string; reason?: string }) =>
      client.call('drainNode', { params: { node: name }, body }),
    {
      describe: () => `drain ${name}`,
      onSuccess: () => {
        onDone();
        onClose();
      },
    },
  );
  return (
    <Dialog
      title={`Drain ${name}?`}
      verb="Drain"
      closeLabel={sending.isUnconfirmed ? 'Leave it' : undefined}
      isSending={sending.isSending}
      onClose={onClose}
      onSubmit={() => sending.send({ for: duration, reason: reason.trim() || undefined })}
    >
      <SendFailure sending={sending} act="drain" />
      <p>
        Verdicts leave a drained node out, and its health check fails.{' '}
        {isLast ? (
          <b>No other node of its pool is in service, so its traffic has nowhere to go.</b>
        ) : (
          'Traffic then moves to other nodes.'
        )}
      </p>
      <TextInput
        label="For how long"
        description={`Like 30m or 2h, and ${LIMITS.drainDays}d at most`}
        data-autofocus
        required
        value={duration}
        onChange={setDuration}
      />
      <ReasonInput value={reason} readOnly={sending.isSending} onChange={setReason} />
    </Dialog>
  );
}
