import type { Rollout } from '@tidemark/contracts';
import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { SendFailure } from '../changes/send-failure.tsx';
import { LiveIndicator, LiveView } from '../live/live-view.tsx';
import { useLive } from '../live/use-live.ts';
import type { RolloutRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { Card } from '../ui/panel.tsx';
import { Notice } from '../ui/states.tsx';
import { ActionButtons } from './action-buttons.tsx';
import { ActionDialog } from './action-dialog.tsx';
import { Details, RolloutDiff } from './details.tsx';
import { Summary } from './summary.tsx';
import { useActions } from './use-actions.ts';
import { watchRollout } from './watch-rollout.ts';
import { Waves } from './waves.tsx';

export function RolloutPage(address: RolloutRef): ReactNode {
  const { org, zone } = address;
  const { mayConfigure, mayChangeSet } = useSession();
  const live = useLive([address], (client, signal) => watchRollout(client, address, signal));
  const current = live.state === 'live' ? live.value.rollout : null;
  const isPartlyLive = live.state === 'live' && !live.value.isEvidenceCurrent;
  const actions = useActions(org, current?.state);
  const maySteer = ({ diff }: Rollout): boolean =>
    mayConfigure || (diff.settings.length === 0 && !diff.files && diff.records.every(mayChangeSet));

  return (
    <>
      <PageHeading
        title="Rollout"
        description="A change on trial, wave by wave, before it becomes a version."
      >
        {!isPartlyLive && <LiveIndicator live={live} />}
        {current?.ended_at === null && maySteer(current) && (
          <ActionButtons rollout={current} actions={actions} />
        )}
      </PageHeading>
      {/* Outside the live view, so that what became of a request outlasts a loss of contact. */}
      {actions.confirming ? (
        <ActionDialog org={org} action={actions.confirming} rollout={current} actions={actions} />
      ) : (
        <SendFailure sending={actions} act={actions.request?.action ?? ''} isDismissible />
      )}
      <LiveView live={live}>
        {({ rollout, isEvidenceCurrent }) => (
          <>
            <Summary
              org={org}
              zone={zone}
              rollout={rollout}
              isEvidenceCurrent={isEvidenceCurrent}
            />
            <Card aria-label="Change">
              <h2>The change</h2>
              <RolloutDiff org={org} rollout={rollout} />
            </Card>
            {isEvidenceCurrent ? <Waves rollout={rollout} /> : <NoEvidence />}
            <Details rollout={rollout} />
          </>
        )}
      </LiveView>
    </>
  );
}

function NoEvidence(): ReactNode {
  return (
    <Notice icon={Unplug} title="The evidence is out of date" isAlert>
      The propagation service, which judges the gates, does not answer, so no wave is shown. This
      page keeps trying and comes back by itself.
    </Notice>
  );
}
