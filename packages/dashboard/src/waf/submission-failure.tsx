import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasStatus } from '../session/session.ts';
import type { Accent } from '../ui/accent.ts';
import { Banner } from '../ui/banner.tsx';
import { UserText } from '../ui/user-text.tsx';
import { isOutdated, type Submission } from './use-submission.ts';

const WARNING: Accent = { tone: 'late', icon: CircleAlert };
const REFUSAL: Accent = { tone: 'bad', icon: CircleAlert };

export function SubmissionFailure({ submission }: { submission: Submission }): ReactNode {
  const { error, isUnconfirmed } = submission;
  if (error === null) return null;
  if (isUnconfirmed) {
    return (
      <Banner role="alert" accent={WARNING} title="The change was not confirmed">
        It may have taken effect all the same. Sending it again cannot make it twice.{' '}
        <UserText text={error.message} />
      </Banner>
    );
  }
  if (isOutdated(error)) {
    const subject = hasStatus(error, 412) ? 'zone' : 'rollout policy';
    return (
      <Banner role="alert" accent={WARNING} title={`The ${subject} changed while you were reading`}>
        Your change was not made. What follows is up to date.
      </Banner>
    );
  }
  return (
    <Banner role="alert" accent={REFUSAL} title="The request was refused">
      <UserText text={error.message} />
    </Banner>
  );
}
