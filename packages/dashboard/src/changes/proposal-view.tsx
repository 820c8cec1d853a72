import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { Diff } from '../history/diff.tsx';
import { useSession } from '../session/session.ts';
import { Banner } from '../ui/banner.tsx';
import { UserText } from '../ui/user-text.tsx';
import { DomainName } from '../ui/zone-name.tsx';
import { isStaged, loadMoreOfDiff, type Proposal } from './proposal.ts';

/** More than a zone has exclusions, so that nobody approves one unseen. */
const FIRST_LINES = 200;

export function ProposalView({ proposal }: { proposal: Proposal }): ReactNode {
  const { client } = useSession();
  const { zone, change, rollout, diff, notices } = proposal;
  const action = 'action' in change && change.action;
  return (
    <>
      {notices.map((notice) => (
        <Banner key={notice} title="Take care">
          <UserText text={notice} />
        </Banner>
      ))}
      <p>
        {isStaged(proposal) ? 'The rollout changes ' : `This makes version ${zone.version + 1} of `}
        <DomainName name={zone.name} />
        {action === 'delete' && ', which deletes it'}
        {action === 'move' ? '.' : ':'}
      </p>
      <Diff
        key={zone.version}
        diff={diff}
        firstLines={FIRST_LINES}
        loadMore={
          action === 'rollback' ? (shown) => loadMoreOfDiff(client, proposal, shown) : undefined
        }
      />
      {isStaged(proposal) && (
        <Banner
          accent={{ tone: 'busy', icon: Layers }}
          title={rollout === 'required' ? 'The policy requires a rollout' : 'A few nodes go first'}
        >
          It tries the change on waves of nodes, and then makes it a version.
        </Banner>
      )}
    </>
  );
}
