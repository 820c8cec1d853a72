import { useInputState } from '@mantine/hooks';
import type { TidemarkClient } from '@tidemark/client';
import { type FleetNode, LIMITS } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { SendDialog } from '../changes/send-dialog.tsx';
import { drainNote } from '../nodes/drain-note.ts';
import { Banner } from '../ui/banner.tsx';
import { ReasonInput } from '../ui/dialog.tsx';
import { DurationInput, readDurationMs } from '../ui/duration-input.tsx';
import { UserText } from '../ui/user-text.tsx';

interface DrainDialogProps {
  node: FleetNode;
  onDone(): void;
  onClose(): void;
}

export function DrainDialog({ node, onDone, onClose }: DrainDialogProps): ReactNode {
  const { name, maintenance } = node;
  const [duration, setDuration] = useInputState(maintenance ? '' : '30m');
  const [reason, setReason] = useInputState(maintenance?.reason ?? '');
  const body = { for: duration, reason: reason.trim() || undefined };
  const drain = (client: TidemarkClient): Promise<unknown> =>
    client.call('drainNode', { params: { node: name }, body });
  return (
    <SendDialog
      title={maintenance ? `Change the drain of ${name}?` : `Drain ${name}?`}
      verb="Drain"
      act={`drain ${name}`}
      perform={readDurationMs(duration) ? drain : null}
      onSuccess={onDone}
      onClose={onClose}
    >
      {maintenance && (
        <Banner title="It is drained already">
          That lasts <UserText text={drainNote(maintenance).text} />. A new time replaces it.
        </Banner>
      )}
      <p>
        Verdicts leave a drained node out, and its health check fails.{' '}
        {node.peers_in_service === 0 ? (
          <b>No other node of its pool is in service, so its traffic has nowhere to go.</b>
        ) : (
          'Traffic then moves to other nodes.'
        )}
      </p>
      <DurationInput
        label="For how long"
        description={`Like 30m or 2h from now, and ${LIMITS.drainDays}d at most`}
        showsEnd
        data-autofocus
        required
        value={duration}
        onChange={setDuration}
      />
      <ReasonInput value={reason} onChange={setReason} />
    </SendDialog>
  );
}
