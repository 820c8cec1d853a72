import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { isRefusal } from '../live/follow.ts';
import { Banner } from '../ui/banner.tsx';
import { UserText } from '../ui/user-text.tsx';
import type { Actions } from './use-actions.ts';

export function ActionFailure({ actions: { failure } }: { actions: Actions }): ReactNode {
  if (failure === null) return null;
  const { action, error } = failure;
  const isRefused = isRefusal(error);
  return (
    <Banner
      role="alert"
      accent={{ tone: isRefused ? 'bad' : 'late', icon: CircleAlert }}
      title={`The request to ${action} was ${isRefused ? 'refused' : 'not confirmed'}`}
    >
      {!isRefused &&
        'It may have taken effect all the same, so check the state before you repeat it. '}
      <UserText text={error.message} />
    </Banner>
  );
}
