import type { Dnssec } from '@tidemark/contracts';
import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { LiveView } from '../live/live-view.tsx';
import { useAnswer } from '../live/use-polled.ts';
import type { ZoneRef } from '../paths.ts';
import { PageHeading } from '../shell/layout.tsx';
import { FAULT, PENDING, SUCCESS } from '../ui/accent.ts';
import { Banner } from '../ui/banner.tsx';
import { Facts } from '../ui/facts.tsx';
import { Headline } from '../ui/headline.tsx';
import { Card } from '../ui/panel.tsx';
import { Notice } from '../ui/states.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { UserLine, UserText } from '../ui/user-text.tsx';

const WAITS = {
  nodes: 'Waiting for nodes',
  ttl: 'Waiting for caches',
  parent: 'Waiting for the parent',
  ds_ttl: 'Waiting for caches',
};

export function DnssecPage(params: ZoneRef): ReactNode {
  const live = useAnswer('getDnssec', { params });
  return (
    <>
      <PageHeading title="DNSSEC" description="The stage of signing, and the next step." />
      <LiveView live={live}>{(status) => <Content status={status} />}</LiveView>
    </>
  );
}

function describeDs({ ds }: Dnssec): ReactNode {
  if (ds === null) return 'Leave it as it is';
  if (ds.length === 0) return 'None';
  return ds.map((value) => (
    <div key={value}>
      <code>{value}</code>
    </div>
  ));
}

function Content({ status }: { status: Dnssec }): ReactNode {
  const { zone, stage, message, waiting_for, keys, error } = status;
  if (stage === 'off') {
    return (
      <Notice icon={LockOpen} title="The zone is not signed">
        Sign it with{' '}
        <code>
          <UserLine text={`tidemark ctl zones set ${zone} dnssec=on`} />
        </code>
        , or bring its keys with <code>tidemark ctl dnssec import</code>.
      </Notice>
    );
  }
  const keyNames = keys.map(
    ({ tag, role, algorithm, is_old }) =>
      `${tag}: ${is_old ? 'old ' : ''}${role.toUpperCase()}, ${algorithm}`,
  );
  const facts = {
    Stage: <code>{stage}</code>,
    'DS for the parent': describeDs(status),
    Keys: <Tags names={keyNames} />,
    'Signatures valid until': <Time at={status.valid_until} withYear />,
    'On every node until': <Time at={status.confirmed_until} withYear />,
  };
  return (
    <>
      {error && (
        <Banner role="alert" accent={FAULT} title="DNSSEC needs attention">
          <UserText text={error} />
        </Banner>
      )}
      <Card>
        <Headline
          accent={waiting_for ? PENDING : SUCCESS}
          title={waiting_for ? WAITS[waiting_for] : 'Signed'}
        >
          <UserText text={message} />
        </Headline>
      </Card>
      <Facts facts={facts} />
    </>
  );
}
