import type { WafExclusion, ZoneSettings } from '@tidemark/contracts';
import { count, withDefaults } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { LiveView } from '../live/live-view.tsx';
import { useAnswer } from '../live/use-polled.ts';
import type { ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { Facts } from '../ui/facts.tsx';
import { Events } from './events.tsx';
import { ExclusionDialog } from './exclusion-dialog.tsx';
import type { ExclusionEdit } from './exclusion-plans.ts';
import { EXCLUSIONS_ID, Exclusions } from './exclusions.tsx';

export function WafPage({ org, zone }: ZoneRef): ReactNode {
  const { mayConfigure } = useSession();
  const [edit, setEdit] = useState<ExclusionEdit | null>(null);
  const live = useAnswer('getZone', { params: { org, zone } });
  const hint = mayConfigure ? '' : ' Changing exclusions needs a write token for the whole zone.';
  const allow = (requestId: string): void => setEdit({ action: 'allow', requestId });
  const remove = (exclusion: WafExclusion): void => setEdit({ action: 'remove', exclusion });

  return (
    <>
      <PageHeading
        title="WAF"
        description={`What the firewall has blocked or detected, on all nodes.${hint}`}
      />
      <LiveView live={live}>
        {({ zone_id, settings }) => (
          <>
            <Summary settings={settings} />
            <Events
              org={org}
              zone={zone_id}
              exclusions={withDefaults(settings).waf_exclusions}
              onAllow={mayConfigure ? allow : null}
            />
            <Exclusions
              exclusions={withDefaults(settings).waf_exclusions}
              onRemove={mayConfigure ? remove : null}
            />
          </>
        )}
      </LiveView>
      {/* Outside the rest, so that what became of a request outlasts a loss of contact. */}
      {edit && <ExclusionDialog org={org} zone={zone} edit={edit} onClose={() => setEdit(null)} />}
    </>
  );
}

function Summary({ settings }: { settings: ZoneSettings }): ReactNode {
  const { waf_level, waf_mode, max_body_mb, waf_exclusions } = withDefaults(settings);
  const facts: Record<string, ReactNode> = {
    Level: waf_level === 'off' ? 'off: no request is inspected' : waf_level,
    Mode: waf_mode === 'detect' ? 'detect: it records events and refuses nothing' : waf_mode,
    'Largest body': `${max_body_mb} MB`,
    Exclusions: <a href={`#${EXCLUSIONS_ID}`}>{count(waf_exclusions.length, 'exclusion')}</a>,
  };
  return <Facts facts={facts} />;
}
