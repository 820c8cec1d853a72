import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { CertificatePage } from '../certificate/certificate-page.tsx';
import { DnssecPage } from '../dnssec/dnssec-page.tsx';
import { HistoryPage } from '../history/history-page.tsx';
import { lastValueOf } from '../live/follow.ts';
import { useAnswer } from '../live/use-polled.ts';
import { type ZoneRef, zonePath } from '../paths.ts';
import { PropagationPage } from '../propagation/propagation-page.tsx';
import { RolloutPage } from '../rollouts/rollout-page.tsx';
import { RolloutsPage } from '../rollouts/rollouts-page.tsx';
import { useSession } from '../session/session.ts';
import { Banner } from '../ui/banner.tsx';
import { DialogButton } from '../ui/dialog-button.tsx';
import { Loading } from '../ui/states.tsx';
import { WafPage } from '../waf/waf-page.tsx';
import { FilesPage } from '../zones/files-page.tsx';
import { RecordsPage } from '../zones/records-page.tsx';
import { SettingsPage } from '../zones/settings-page.tsx';
import { RestoreZoneDialog } from '../zones/zone-dialogs.tsx';
import { Layout, ZoneNameContext } from './layout.tsx';
import { NoSuchPage } from './no-such-page.tsx';
import classes from './shell.module.css';
import { ZoneSidebar } from './zone-sidebar.tsx';

const SECTIONS_OF_THE_PAST = ['propagation', 'history', 'rollouts'];

export type ZonePagesProps = { org: string; zone: string; section?: string; id?: string };

/** The address has a zone's name or its id. Once it is deleted, its past is read by the id. */
export function ZonePages({ org, zone, section, id }: ZonePagesProps): ReactNode {
  const live = useAnswer('identifyZone', { params: { org, zone } });
  const identity = lastValueOf(live);
  const { mayCreateZones } = useSession();
  const isDeleted = identity?.deleted ?? false;
  const past = { org, zone: identity?.deleted ? identity.zone_id : zone };
  const isWaiting = live.state === 'connecting' && !identity;
  return (
    <div className={classes.withSidebar}>
      <ZoneSidebar
        {...past}
        name={identity?.zone ?? zone}
        current={section}
        isDeleted={isDeleted}
        kind={isWaiting ? undefined : (identity?.kind ?? 'dns')}
      />
      <Layout>
        {isDeleted && (
          <Banner accent={{ tone: 'neutral', icon: Trash2 }} title="This zone is deleted">
            Its <Link href={zonePath(past, 'history')}>past versions</Link> tell who deleted it, and
            when.{' '}
            {mayCreateZones && identity && (
              <DialogButton label="Restore it" variant="default" size="compact-xs">
                {(close) => <RestoreZoneDialog {...past} name={identity.zone} onClose={close} />}
              </DialogButton>
            )}
          </Banner>
        )}
        <ZoneNameContext value={identity?.zone ?? zone}>
          {isWaiting ? (
            <Loading />
          ) : (
            <ZonePage
              {...{ org, zone, section, id, past, isDeleted }}
              isBundle={identity?.kind === 'files'}
            />
          )}
        </ZoneNameContext>
      </Layout>
    </div>
  );
}

function ZonePage({
  section,
  id,
  past,
  isDeleted,
  isBundle,
  ...zone
}: ZonePagesProps & { past: ZoneRef; isDeleted: boolean; isBundle: boolean }): ReactNode {
  if (id !== undefined)
    return section === 'rollouts' ? (
      <RolloutPage key={id} {...past} rollout={id} />
    ) : (
      <NoSuchPage />
    );
  if (isDeleted && section && !SECTIONS_OF_THE_PAST.includes(section))
    return <Redirect to={zonePath(past, 'history')} replace />;
  switch (section) {
    case undefined:
      return <Redirect to={zonePath(zone)} replace />;
    case 'propagation':
      return <PropagationPage {...past} />;
    case 'history':
      return <HistoryPage {...past} isDeleted={isDeleted} isBundle={isBundle} />;
    case 'rollouts':
      return <RolloutsPage {...past} />;
    case 'records':
      return <RecordsPage {...zone} />;
    case 'files':
      return <FilesPage {...zone} />;
    case 'waf':
      return <WafPage {...zone} />;
    case 'tls':
      return <CertificatePage {...zone} />;
    case 'dnssec':
      return <DnssecPage {...zone} />;
    case 'settings':
      return <SettingsPage {...zone} />;
    default:
      return <NoSuchPage />;
  }
}
