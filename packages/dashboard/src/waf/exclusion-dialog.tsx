import { Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { LIMITS } from '@tidemark/contracts';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { ZoneRef } from '../paths.ts';
import { ignoreRepeatedClick } from '../rollouts/use-actions.ts';
import { useSession } from '../session/session.ts';
import { Loaded } from '../ui/states.tsx';
import { type ExclusionEdit, propose } from './proposal.ts';
import { ProposalView } from './proposal-view.tsx';
import { SubmissionFailure } from './submission-failure.tsx';
import { useSubmission } from './use-submission.ts';

const WORDING = {
  allow: { title: 'Allow requests like this one?', verb: 'Allow' },
  remove: { title: 'Remove this exclusion?', verb: 'Remove' },
} as const;

interface ExclusionDialogProps extends ZoneRef {
  edit: ExclusionEdit;
  onClose(): void;
}

export function ExclusionDialog({ org, zone, edit, onClose }: ExclusionDialogProps): ReactNode {
  const { client } = useSession();
  const [reason, setReason] = useState('');
  const preview = useQuery({
    queryKey: ['exclusion-edit', org, zone, edit],
    queryFn: ({ signal }) => propose(edit, { client, org, zone, signal }),
    // The diff must not change silently while the user is reading it.
    staleTime: Number.POSITIVE_INFINITY,
  });
  const submission = useSubmission(org, preview.refetch);
  const { isSending, isUnconfirmed } = submission;
  const proposal = preview.isSuccess && 'diff' in preview.data ? preview.data : null;
  const verb = proposal?.needsRollout ? 'Start rollout' : WORDING[edit.action].verb;

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (proposal) submission.send(proposal, reason.trim() || undefined);
  }

  return (
    <Modal
      opened
      onClose={onClose}
      // A request cannot be called back, and its outcome is shown only here.
      closeOnEscape={!isSending}
      closeButtonProps={{ 'aria-label': 'Close', disabled: isSending }}
      // The second click of a double click would close it again.
      closeOnClickOutside={false}
      onClickCapture={ignoreRepeatedClick}
      title={WORDING[edit.action].title}
      size="lg"
      padding="lg"
      transitionProps={{ duration: 0 }}
    >
      <Stack component="form" onSubmit={submit}>
        {edit.action === 'allow' && (
          <Text size="sm" c="dimmed">
            Request <code>{edit.requestId}</code>
          </Text>
        )}
        <SubmissionFailure submission={submission} />
        <Loaded query={preview}>
          {(shown) =>
            'why' in shown ? (
              <p role="status">{shown.why}</p>
            ) : (
              <ProposalView edit={edit} proposal={shown} />
            )
          }
        </Loaded>
        {proposal && (
          <TextInput
            label="Reason (optional)"
            maxLength={LIMITS.reasonLength}
            readOnly={isSending || isUnconfirmed}
            value={reason}
            onChange={(event) => setReason(event.currentTarget.value)}
          />
        )}
        <Group justify="end" gap="sm">
          <Button variant="default" disabled={isSending} onClick={onClose}>
            {submission.error === null ? 'Cancel' : 'Back to the WAF'}
          </Button>
          <Button type="submit" disabled={proposal === null} loading={isSending}>
            {isUnconfirmed ? 'Send again' : verb}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
