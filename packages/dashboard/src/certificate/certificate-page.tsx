import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { LiveView } from '../live/live-view.tsx';
import { usePolled } from '../live/use-polled.ts';
import type { ZoneRef } from '../paths.ts';
import { PageHeading } from '../shell/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { UserLine } from '../ui/user-text.tsx';
import { Details } from './details.tsx';
import { ExpiryWarning } from './expiry-warning.tsx';
import { IssuancePanel } from './issuance-panel.tsx';
import { ServingNodes } from './serving-nodes.tsx';
import { readCertificate, type WatchedCertificate } from './watch-certificate.ts';

export function CertificatePage({ org, zone }: ZoneRef): ReactNode {
  const live = usePolled([org, zone], (client, attempt) =>
    readCertificate(client, { org, zone }, attempt),
  );
  const description = 'The certificate for HTTPS, and which nodes serve it.';
  return (
    <>
      <PageHeading title="TLS" description={description} />
      <LiveView live={live}>{(watched) => <Content org={org} watched={watched} />}</LiveView>
    </>
  );
}

function Content({ org, watched }: { org: string; watched: WatchedCertificate }): ReactNode {
  const { tls, zone, zone_id, issuance, certificate, nodes } = watched.status;
  if (tls === 'off') {
    return (
      <Notice icon={LockOpen} title="TLS is off">
        Turn it on with{' '}
        <code>
          <UserLine text={`tidemark ctl zones set ${zone} tls=auto`} />
        </code>
        , or bring your own certificate with <code>tidemark ctl certs upload</code>.
      </Notice>
    );
  }
  return (
    <>
      <ExpiryWarning {...watched} />
      {issuance && <IssuancePanel org={org} zone={zone_id} issuance={issuance} />}
      {certificate && <ServingNodes nodes={nodes} />}
      <Details {...watched} />
    </>
  );
}
