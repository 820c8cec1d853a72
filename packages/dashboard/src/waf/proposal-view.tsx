import { DEFAULT_BAKE, DEFAULT_WAVES, withDefaults } from '@tidemark/contracts';
import { Layers, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Diff } from '../history/diff.tsx';
import type { Accent } from '../ui/accent.ts';
import { Banner } from '../ui/banner.tsx';
import { UserText } from '../ui/user-text.tsx';
import type { ExclusionEdit, Proposal } from './proposal.ts';
import { isAmong } from './requests.ts';

const WARNING: Accent = { tone: 'late', icon: TriangleAlert };
const ROLLOUT: Accent = { tone: 'busy', icon: Layers };

interface ProposalViewProps {
  edit: ExclusionEdit;
  proposal: Proposal;
}

export function ProposalView({ edit, proposal }: ProposalViewProps): ReactNode {
  const { zone, needsRollout, diff, notices } = proposal;
  return (
    <>
      {needsRollout && (
        <Banner role="note" accent={ROLLOUT} title="The policy requires a rollout">
          It tries the change on waves of {DEFAULT_WAVES.join(', ')} of the nodes, each watched for{' '}
          {DEFAULT_BAKE}, and then makes it a version.
        </Banner>
      )}
      {notices.map((notice) => (
        <Banner key={notice} role="note" accent={WARNING} title="Take care">
          <UserText text={notice} />
        </Banner>
      ))}
      <p>
        {needsRollout
          ? `The rollout makes these changes to ${zone.name}:`
          : `This makes version ${zone.version + 1} of ${zone.name}, with these changes:`}
      </p>
      {/* All lines, so that nobody approves an exclusion unseen. */}
      <Diff diff={diff} whenCut={null} firstLines={Number.POSITIVE_INFINITY} />
      {edit.action === 'allow' ? (
        <VisitorWarning proposal={proposal} />
      ) : (
        <p>Requests that this exclusion lets through may be blocked again.</p>
      )}
    </>
  );
}

function VisitorWarning({ proposal: { zone, exclusions } }: { proposal: Proposal }): ReactNode {
  const added = exclusions.filter(
    (each) => !isAmong(each, withDefaults(zone.settings).waf_exclusions),
  );
  return (
    <Banner role="note" accent={WARNING} title="The visitor chose the path and the field">
      An exclusion turns its rule off there for everyone, attackers too. Allow only a request that
      you know was harmless.
      {added.some(({ field }) => field === undefined) &&
        ' Where no field is named, the rule is off for the whole request at that path.'}
    </Banner>
  );
}
