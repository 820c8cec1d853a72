import type { ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { FleetPage } from './fleet/fleet-page.tsx';
import { NodePage } from './fleet/node-page.tsx';
import { OverviewPage } from './overview/overview-page.tsx';
import type { OrgScope } from './paths.ts';
import { SessionGate } from './session/gate.tsx';
import { useSession } from './session/session.ts';
import { Header } from './shell/header.tsx';
import { Layout } from './shell/layout.tsx';
import { NoSuchPage } from './shell/no-such-page.tsx';
import { OrgTabs } from './shell/org-tabs.tsx';
import { ZonePages, type ZonePagesProps } from './shell/zone-pages.tsx';
import { AuditPage } from './team/audit-page.tsx';
import { PoolsPage } from './team/pools-page.tsx';
import { TokensPage } from './team/tokens-page.tsx';
import { WebhooksPage } from './team/webhooks-page.tsx';
import { OrgsPage } from './zones/orgs-page.tsx';
import { ZonesPage } from './zones/zones-page.tsx';

export function App(): ReactNode {
  return (
    <SessionGate>
      <Header />
      <Switch>
        <Route<ZonePagesProps> path="/orgs/:org/zones/:zone/:section?/:id?">
          {(params) => (
            <ZonePages
              key={`${params.org}/${params.zone}`}
              {...params}
              zone={params.zone.replace(/%2F/gi, '/')}
            />
          )}
        </Route>
        <Route>
          <Layout>
            <Switch>
              <Route path="/orgs" component={OrgsPage} />
              <Route path="/orgs/:org/:section?">
                {({ org, section = 'zones' }) => (
                  <>
                    <OrgTabs org={org} current={section} />
                    <OrgPage key={org} org={org} section={section} />
                  </>
                )}
              </Route>
              <Route path="/fleet" component={FleetPage} />
              <Route path="/fleet/:node">{({ node }) => <NodePage key={node} name={node} />}</Route>
              <Route path="/pools" component={PoolsPage} />
              <Route path="/:section?">
                {({ section = 'overview' }) => <OrgPage section={section} />}
              </Route>
              <Route component={NoSuchPage} />
            </Switch>
          </Layout>
        </Route>
      </Switch>
    </SessionGate>
  );
}

/** An address without an organisation means the token's own, or for the operator all of them. */
function OrgPage({ section, ...scope }: OrgScope & { section: string }): ReactNode {
  const { identity } = useSession();
  const org = scope.org ?? identity.org?.name;
  switch (section) {
    case 'overview':
      return <OverviewPage org={org} />;
    case 'zones':
      return <ZonesPage org={org} />;
    case 'audit':
      return <AuditPage org={org} />;
    case 'webhooks':
      return <WebhooksPage org={org} />;
    case 'tokens':
      return <TokensPage org={org} />;
    default:
      return <NoSuchPage />;
  }
}
