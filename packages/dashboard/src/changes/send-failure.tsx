import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../ui/banner.tsx';
import { UserText } from '../ui/user-text.tsx';
import type { Sending } from './use-send.ts';

interface SendFailureProps {
  sending: Pick<Sending<unknown>, 'error' | 'isUnconfirmed' | 'reset'>;
  /** Follows "The request to". */
  act: string;
  /** What to do when it may have taken effect. */
  advice?: string;
  /** On a page, where nothing else would end it. */
  isDismissible?: boolean;
}

export function SendFailure({
  sending,
  act,
  advice = 'Check the state before you repeat it.',
  isDismissible,
}: SendFailureProps): ReactNode {
  const { error, isUnconfirmed } = sending;
  if (error === null) return null;
  return (
    <Banner
      role="alert"
      onDismiss={isDismissible ? sending.reset : undefined}
      accent={{ tone: isUnconfirmed ? 'late' : 'bad', icon: CircleAlert }}
      title={`The request to ${act} was ${isUnconfirmed ? 'not confirmed' : 'refused'}`}
    >
      {isUnconfirmed && `It may have taken effect all the same. ${advice} `}
      <UserText text={error.message} />
    </Banner>
  );
}
