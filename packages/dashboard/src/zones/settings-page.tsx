import { Button } from '@mantine/core';
import {
  count,
  describeHost,
  type Pool,
  type RolloutPolicy,
  withDefaults,
  type Zone,
} from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useSend } from '../changes/use-send.ts';
import { lastValueOf } from '../live/follow.ts';
import { LiveView } from '../live/live-view.tsx';
import { usePolled } from '../live/use-polled.ts';
import { type ZoneRef, zonePath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { DialogButton } from '../ui/dialog-button.tsx';
import { Facts } from '../ui/facts.tsx';
import { formatVersion } from '../ui/format.ts';
import { Failure } from '../ui/states.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { SettingsDialog } from './settings-dialog.tsx';
import { DeleteZoneDialog, MoveZoneDialog } from './zone-dialogs.tsx';

export function SettingsPage({ org, zone }: ZoneRef): ReactNode {
  const { client, isOperator, mayConfigure } = useSession();
  const [editing, setEditing] = useState<{ zone: Zone; pools: Pool[] } | null>(null);
  const live = usePolled([org, zone], (client, attempt) => {
    const request = { params: { org, zone }, ...attempt };
    return Promise.all([
      client.call('getZone', request),
      client.call('getZoneRolloutPolicy', request),
    ]);
  });
  const opening = useSend(async (found: Zone) => {
    const { items } = await client.call('listOrgPools', { params: { org } });
    setEditing({ zone: found, pools: items });
  });
  const known = lastValueOf(live)?.[0];
  const subject = known && { org, zone: known.zone_id, name: known.name };
  return (
    <>
      <PageHeading title="Settings" description="The desired version’s settings.">
        {isOperator && subject && known.kind === 'dns' && (
          <DialogButton label="Move" variant="default">
            {(close) => <MoveZoneDialog {...subject} onClose={close} />}
          </DialogButton>
        )}
        {mayConfigure && subject && (
          <DialogButton label="Delete" variant="default">
            {(close) => <DeleteZoneDialog {...subject} onClose={close} />}
          </DialogButton>
        )}
        {mayConfigure && (
          <Button
            disabled={live.state !== 'live'}
            onClick={() => live.state === 'live' && opening.send(live.value[0])}
          >
            Edit
          </Button>
        )}
      </PageHeading>
      {opening.error && (
        <Failure
          error={opening.error}
          onRetry={() => opening.request && opening.send(opening.request)}
        />
      )}
      <LiveView live={live}>
        {([found, policy]) => <Settings org={org} zone={found} policy={policy} />}
      </LiveView>
      {editing && <SettingsDialog org={org} {...editing} onClose={() => setEditing(null)} />}
    </>
  );
}

function describePolicy({ in_force, require_rollouts }: RolloutPolicy, { kind }: Zone): string {
  if (!in_force) return 'not required';
  return `required for changes of ${kind === 'files' ? 'files' : 'settings'}, by the ${require_rollouts ? 'zone' : 'organisation'}’s policy`;
}

interface SettingsProps {
  org: string;
  zone: Zone;
  policy: RolloutPolicy;
}

function Settings({ org, zone, policy }: SettingsProps): ReactNode {
  const settings = withDefaults(zone.settings);
  const exclusions = count(settings.waf_exclusions.length, 'exclusion');
  const webFacts: Record<string, ReactNode> = {
    'WAF level': settings.waf_level,
    'WAF mode': settings.waf_mode,
    'WAF exclusions': <Link href={zonePath({ org, zone: zone.name }, 'waf')}>{exclusions}</Link>,
    'Largest body': `${settings.max_body_mb} MB`,
    TLS: <Link href={zonePath({ org, zone: zone.name }, 'tls')}>{settings.tls}</Link>,
    DNSSEC: <Link href={zonePath({ org, zone: zone.name }, 'dnssec')}>{settings.dnssec}</Link>,
    'Force HTTPS': settings.force_https ? 'yes' : 'no',
    'Listed hosts': <Tags names={settings.hosts.map(describeHost)} />,
    Origin: <UserText text={settings.origin ?? 'none'} />,
    'Host at the origin': `the ${settings.origin_host}’s`,
    'TLS name at the origin': `the ${settings.origin_sni}’s`,
  };
  const facts: Record<string, ReactNode> = {
    ...(zone.kind !== 'files' && webFacts),
    Pools: <Tags names={zone.pools} />,
    Rollouts: describePolicy(policy, zone),
    Version: formatVersion(zone.version),
    'Last change': <Time at={zone.updated_at} />,
    Created: <Time at={zone.created_at} />,
    'Zone id': <code>{zone.zone_id}</code>,
  };
  return <Facts facts={facts} />;
}
