import { Button } from '@mantine/core';
import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Redirect, Route, Switch } from 'wouter';
import { CertificatePage } from './certificate/certificate-page.tsx';
import { FleetPage } from './fleet/fleet-page.tsx';
import { HistoryPage } from './history/history-page.tsx';
import { orgPath, zoneFromPath, zonePath } from './paths.ts';
import { PropagationPage } from './propagation/propagation-page.tsx';
import { RolloutPage } from './rollouts/rollout-page.tsx';
import { RolloutsPage } from './rollouts/rollouts-page.tsx';
import { SessionGate } from './session/gate.tsx';
import { useSession } from './session/session.ts';
import { Header } from './shell/header.tsx';
import { Layout, ZoneLayout } from './shell/layout.tsx';
import { Notice } from './ui/states.tsx';
import { WafPage } from './waf/waf-page.tsx';
import { OrgsPage } from './zones/orgs-page.tsx';
import { RecordsPage } from './zones/records-page.tsx';
import { SettingsPage } from './zones/settings-page.tsx';
import { ZonesPage } from './zones/zones-page.tsx';

export function App(): ReactNode {
  return (
    <SessionGate>
      <Header />
      <Switch>
        <Route<ZonePageProps> path="/orgs/:org/zones/:zone/:section?/:id?">
          {({ org, zone, section, id }) => (
            <ZoneLayout key={`${org}/${zone}`} org={org} zone={zoneFromPath(zone)}>
              <ZonePage org={org} zone={zoneFromPath(zone)} section={section} id={id} />
            </ZoneLayout>
          )}
        </Route>
        <Route>
          <Layout>
            <Switch>
              <Route path="/" component={Home} />
              <Route path="/orgs">
                <OrgsPage />
              </Route>
              <Route path="/orgs/:org">{({ org }) => <ZonesPage key={org} org={org} />}</Route>
              <Route path="/fleet" component={FleetPage} />
              <Route component={NoSuchPage} />
            </Switch>
          </Layout>
        </Route>
      </Switch>
    </SessionGate>
  );
}

type ZonePageProps = { org: string; zone: string; section?: string; id?: string };

function ZonePage({ section, id, ...zone }: ZonePageProps): ReactNode {
  if (id !== undefined) {
    return section === 'rollouts' ? (
      <RolloutPage key={id} {...zone} rollout={id} />
    ) : (
      <NoSuchPage />
    );
  }
  switch (section) {
    case undefined:
      return <Redirect to={zonePath(zone)} replace />;
    case 'propagation':
      return <PropagationPage {...zone} />;
    case 'history':
      return <HistoryPage {...zone} />;
    case 'rollouts':
      return <RolloutsPage {...zone} />;
    case 'records':
      return <RecordsPage {...zone} />;
    case 'waf':
      return <WafPage {...zone} />;
    case 'tls':
      return <CertificatePage {...zone} />;
    case 'settings':
      return <SettingsPage {...zone} />;
    default:
      return <NoSuchPage />;
  }
}

function Home(): ReactNode {
  const { org } = useSession().identity;
  return org ? <Redirect to={orgPath(org.name)} replace /> : <OrgsPage skipIfOnlyOne />;
}

function NoSuchPage(): ReactNode {
  return (
    <Notice icon={Compass} title="There is no such page">
      <p>Check the address, or start again from your zones.</p>
      <Button component={Link} href="/" variant="default">
        Go to zones
      </Button>
    </Notice>
  );
}
