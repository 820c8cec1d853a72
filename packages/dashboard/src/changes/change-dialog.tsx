import { Checkbox } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { isRefusal } from '../live/follow.ts';
import { useLoaded } from '../live/use-loaded.ts';
import type { ZoneRef } from '../paths.ts';
import { hasStatus, useSession } from '../session/session.ts';
import { FAULT } from '../ui/accent.ts';
import { Banner } from '../ui/banner.tsx';
import { Dialog, ReasonInput } from '../ui/dialog.tsx';
import { Aside } from '../ui/section.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { spellDomain, UserText } from '../ui/user-text.tsx';
import { useAnnounce } from './announcements.tsx';
import {
  type Choices,
  type RolloutPlan,
  RolloutPlanFields,
  rolloutPlanOf,
  useChoices,
} from './choices.tsx';
import { isOutdated, isStaged, type Plan, type Proposal, propose, submit } from './proposal.ts';
import { ProposalView } from './proposal-view.tsx';
import { SendFailure } from './send-failure.tsx';
import { type Sending, useSend } from './use-send.ts';

interface Submission {
  proposal: Proposal;
  reason: string | undefined;
  rolloutPlan?: RolloutPlan;
  idempotencyKey: string;
}

interface ChangeDialogProps extends ZoneRef {
  title: string;
  verb: string;
  plan: Plan;
  isDestructive?: boolean;
  /** Default: its own. */
  choices?: Choices;
  onClose(): void;
  /** Back to the form that the change came from. */
  onBack?: () => void;
  /** What else to say about this kind of change. */
  children?: (proposal: Proposal) => ReactNode;
  /** Shown even when there is nothing to change. */
  footnote?: string;
}

/** `crypto.randomUUID` is missing from a page served over plain HTTP. */
export function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** Every change of a zone: it shows the diff, makes exactly that change once, and opens its progress. */
export function ChangeDialog({
  org,
  zone,
  plan,
  children,
  footnote,
  choices: given,
  ...dialog
}: ChangeDialogProps): ReactNode {
  const { client, token } = useSession();
  const [, navigate] = useLocation();
  const announce = useAnnounce();
  const own = useChoices();
  const choices = given ?? own;
  const { reason, choose } = choices;
  const wantsRollout = choices.wantsRollout === true;
  const [retries, setRetries] = useState(0);
  // It is not polled: the diff must not change silently while the user is reading it.
  const preview = useLoaded(token, [wantsRollout, retries], (signal) =>
    propose(client, { org, zone }, plan, { wantsRollout, signal }),
  );
  async function perform({ proposal, ...attempt }: Submission): Promise<string> {
    try {
      const { pathIn, notices } = await submit(client, proposal, attempt);
      // Such as that it aborts a rollout that began after the diff was shown.
      const unseen = notices.filter((notice) => !proposal.notices.includes(notice));
      for (const text of unseen) announce({ title: 'The change did more than was shown', text });
      return pathIn({ org, zone: proposal.zone.name });
    } catch (error) {
      if (isOutdated(error)) await preview.reload();
      throw error;
    }
  }

  const sending = useSend(perform, {
    describe: ({ proposal }) => `change ${spellDomain(proposal.zone.name)}`,
    onSuccess: (path) => navigate(path),
  });

  const { isSending, isUnconfirmed, request } = sending;
  const isFixed = isSending || isUnconfirmed;
  const proposal = preview.value && 'diff' in preview.value ? preview.value : null;
  const mayChoose = choices.wantsRollout !== null || proposal?.rollout === 'unwanted';
  const isRollout = proposal !== null && isStaged(proposal);
  const verb = isRollout ? 'Start rollout' : dialog.verb;
  const rolloutPlan = isRollout ? rolloutPlanOf(choices) : undefined;

  function send(shown: Proposal): void {
    // Under a new key, a repeat would get a 412 for the version that it had made itself.
    if (isUnconfirmed && request) sending.send(request);
    else
      sending.send({
        proposal: shown,
        reason: reason.trim() || undefined,
        rolloutPlan: rolloutPlan ?? undefined,
        idempotencyKey: newIdempotencyKey(),
      });
  }

  return (
    <Dialog
      {...dialog}
      verb={isUnconfirmed ? 'Send again' : verb}
      closeLabel={isUnconfirmed ? 'Leave it' : undefined}
      isSending={isSending}
      onBack={isUnconfirmed ? undefined : dialog.onBack}
      onSubmit={proposal && rolloutPlan !== null ? () => send(proposal) : null}
    >
      <SubmissionFailure sending={sending} />
      {!preview.value && !preview.error && <Loading />}
      {preview.error && (
        <PreviewFailure error={preview.error} onRetry={() => setRetries(retries + 1)} />
      )}
      {preview.value && 'why' in preview.value && <p role="status">{preview.value.why}</p>}
      {proposal && <ProposalView proposal={proposal} />}
      {proposal && children?.(proposal)}
      {mayChoose && (
        <Checkbox
          label="Try it on a few nodes first, as a rollout"
          disabled={isFixed || proposal?.rollout === 'required'}
          checked={wantsRollout || isRollout}
          onChange={(event) => choose({ wantsRollout: event.currentTarget.checked })}
        />
      )}
      {isRollout && <RolloutPlanFields choices={choices} isFixed={isFixed} />}
      {proposal && (
        <ReasonInput
          value={reason}
          readOnly={isFixed}
          onChange={(event) => choose({ reason: event.currentTarget.value })}
        />
      )}
      {footnote && <Aside>{footnote}</Aside>}
    </Dialog>
  );
}

function SubmissionFailure({ sending }: { sending: Sending<Submission> }): ReactNode {
  if (!isOutdated(sending.error)) {
    return (
      <SendFailure
        sending={sending}
        act="change the zone"
        advice="Sending it again cannot make it twice."
      />
    );
  }
  const subject = hasStatus(sending.error, 412) ? 'zone' : 'rollout policy';
  return (
    <Banner role="alert" title={`The ${subject} changed while you were reading`}>
      Your change was not made. What follows is up to date.
    </Banner>
  );
}

function PreviewFailure({ error, onRetry }: { error: Error; onRetry(): unknown }): ReactNode {
  if (!isRefusal(error) || isOutdated(error)) return <Failure error={error} onRetry={onRetry} />;
  return (
    <Banner role="alert" accent={FAULT} title="This change cannot be made">
      <UserText text={error.message} />
    </Banner>
  );
}
