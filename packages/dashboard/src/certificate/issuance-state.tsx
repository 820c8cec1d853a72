import { count, type Issuance } from '@tidemark/contracts';
import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { FAULT, PENDING } from '../ui/accent.ts';
import { Headline } from '../ui/headline.tsx';
import { Time } from '../ui/time.tsx';
import { UserLine } from '../ui/user-text.tsx';

export function IssuanceState({ issuance }: { issuance: Issuance }): ReactNode {
  const { state, error, failures, retry_at, renew_at } = issuance;
  const cause = error && <UserLine text={error} />;
  switch (state) {
    case 'working':
      return (
        <Headline accent={PENDING} title="Issuance is under way">
          {cause ? <>The last attempt failed: {cause}</> : 'This page follows it.'}
        </Headline>
      );
    case 'failing':
      return (
        <Headline accent={FAULT} title="Issuance is failing">
          {cause}
          <br />
          {failures > 1 && `${count(failures, 'attempt')} in a row have failed. `}
          Next attempt: {retry_at ? <Time at={retry_at} /> : 'none is planned'}
        </Headline>
      );
    case 'idle':
      return (
        <Headline accent={{ tone: 'neutral', icon: CalendarClock }} title="Renews by itself">
          Next renewal: {renew_at ? <Time at={renew_at} withYear /> : 'not planned yet'}
        </Headline>
      );
  }
}
