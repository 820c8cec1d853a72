import { withDefaults } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { ChangeDialog } from '../changes/change-dialog.tsx';
import type { Proposal } from '../changes/proposal.ts';
import type { ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { Banner } from '../ui/banner.tsx';
import { type ExclusionEdit, planAllowing, planRemoving } from './exclusion-plans.ts';

interface ExclusionDialogProps extends ZoneRef {
  edit: ExclusionEdit;
  onClose(): void;
}

export function ExclusionDialog({ edit, ...dialog }: ExclusionDialogProps): ReactNode {
  const { client } = useSession();
  if (edit.action === 'remove') {
    return (
      <ChangeDialog
        {...dialog}
        title="Remove this exclusion?"
        verb="Remove"
        plan={(zone) => planRemoving(edit.exclusion, zone)}
      >
        {() => <p>Requests that this exclusion lets through may be blocked again.</p>}
      </ChangeDialog>
    );
  }
  return (
    <ChangeDialog
      {...dialog}
      title="Allow requests like this one?"
      verb="Allow"
      plan={(zone, signal) => planAllowing(client, edit.requestId, zone, signal)}
    >
      {(proposal) => <VisitorWarning proposal={proposal} />}
    </ChangeDialog>
  );
}

function VisitorWarning({ proposal: { zone, change } }: { proposal: Proposal }): ReactNode {
  const all = 'settings' in change ? (change.settings?.waf_exclusions ?? []) : [];
  const added = all.slice(withDefaults(zone.settings).waf_exclusions.length);
  return (
    <Banner title="The visitor chose the path and the field">
      An exclusion turns its rule off there for everyone, attackers too. Allow only a request that
      you know was harmless.
      {added.some(({ field }) => field === undefined) &&
        ' Where no field is named, the rule is off for the whole request at that path.'}
    </Banner>
  );
}
