import { useQuery } from '@tanstack/react-query';
import type { Zone } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import type { ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { formatVersion } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';
import { Loaded } from '../ui/states.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import classes from './settings.module.css';

export function SettingsPage({ org, zone }: ZoneRef): ReactNode {
  const { client } = useSession();
  const query = useQuery({
    queryKey: ['zone', org, zone],
    queryFn: ({ signal }) => client.call('getZone', { params: { org, zone }, signal }),
  });
  const description = (
    <>
      The desired version’s settings. Change them with <code>tidemark ctl zones set</code>.
    </>
  );
  return (
    <>
      <PageHeading title="Settings" subject={zone} description={description} />
      <Loaded query={query}>{(found) => <Settings zone={found} />}</Loaded>
    </>
  );
}

function Settings({ zone }: { zone: Zone }): ReactNode {
  const facts: Record<string, ReactNode> = {
    'WAF level': zone.settings.waf_level,
    Origin: <UserText text={zone.settings.origin ?? 'none'} />,
    Pools: <Tags names={zone.pools} />,
    Version: formatVersion(zone.version),
    'Last change': <Time at={zone.updated_at} />,
    Created: <Time at={zone.created_at} />,
    'Zone id': <code>{zone.zone_id}</code>,
  };
  return (
    <Panel>
      <dl className={classes.facts}>
        {Object.entries(facts).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
