import { useQuery } from '@tanstack/react-query';
import type { RolloutPolicy, Zone } from '@tidemark/contracts';
import { withDefaults } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type ZoneRef, zonePath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { Facts } from '../ui/facts.tsx';
import { count, formatVersion } from '../ui/format.ts';
import { Loaded } from '../ui/states.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';

export function SettingsPage({ org, zone }: ZoneRef): ReactNode {
  const { client } = useSession();
  const query = useQuery({
    queryKey: ['zone', org, zone],
    queryFn: ({ signal }) => {
      const request = { params: { org, zone }, signal };
      return Promise.all([
        client.call('getZone', request),
        client.call('getZoneRolloutPolicy', request),
      ]);
    },
  });
  const description = (
    <>
      The desired version’s settings. Change them with <code>tidemark ctl zones set</code>.
    </>
  );
  return (
    <>
      <PageHeading title="Settings" subject={zone} description={description} />
      <Loaded query={query}>
        {([found, policy]) => <Settings org={org} zone={found} policy={policy} />}
      </Loaded>
    </>
  );
}

function describePolicy({ in_force, require_rollouts }: RolloutPolicy): string {
  if (!in_force) return 'not required';
  return `required for changes of settings, by the ${require_rollouts ? 'zone' : 'organisation'}’s policy`;
}

interface SettingsProps {
  org: string;
  zone: Zone;
  policy: RolloutPolicy;
}

function Settings({ org, zone, policy }: SettingsProps): ReactNode {
  const settings = withDefaults(zone.settings);
  const exclusions = count(settings.waf_exclusions.length, 'exclusion');
  const facts: Record<string, ReactNode> = {
    'WAF level': settings.waf_level,
    'WAF mode': settings.waf_mode,
    'WAF exclusions': <Link href={zonePath({ org, zone: zone.name }, 'waf')}>{exclusions}</Link>,
    'Largest body': `${settings.max_body_mb} MB`,
    TLS: <Link href={zonePath({ org, zone: zone.name }, 'tls')}>{settings.tls}</Link>,
    'Force HTTPS': settings.force_https ? 'yes' : 'no',
    Origin: <UserText text={settings.origin ?? 'none'} />,
    Pools: <Tags names={zone.pools} />,
    Rollouts: describePolicy(policy),
    Version: formatVersion(zone.version),
    'Last change': <Time at={zone.updated_at} />,
    Created: <Time at={zone.created_at} />,
    'Zone id': <code>{zone.zone_id}</code>,
  };
  return <Facts facts={facts} />;
}
