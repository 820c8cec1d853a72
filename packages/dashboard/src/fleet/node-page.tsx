import { upperFirst } from '@mantine/hooks';
import type { FleetNode } from '@tidemark/contracts';
import { Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SendFailure } from '../changes/send-failure.tsx';
import { type Sending, useSend } from '../changes/use-send.ts';
import { LiveIndicator, LiveView } from '../live/live-view.tsx';
import { usePolled } from '../live/use-polled.ts';
import { drainNote } from '../nodes/drain-note.ts';
import { StatusPill } from '../nodes/status.tsx';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { Banner } from '../ui/banner.tsx';
import { SmallButton } from '../ui/controls.tsx';
import { Facts } from '../ui/facts.tsx';
import { formatDuration } from '../ui/format.ts';
import { Time } from '../ui/time.tsx';
import { useUrlState } from '../ui/use-url-state.ts';
import { UserText } from '../ui/user-text.tsx';
import { DrainDialog } from './drain-dialog.tsx';
import { NodeZones } from './node-zones.tsx';
import { toShown } from './wording.ts';

export function NodePage({ name }: { name: string }): ReactNode {
  const { client, isOperator } = useSession();
  const [draining, setDraining] = useState<FleetNode | null>(null);
  const [cursor] = useUrlState('cursor');
  // It is part of the key, so that the state from before an action is not shown after it.
  const [actionsDone, setActionsDone] = useState(0);
  const live = usePolled([name, cursor, actionsDone], (client, attempt) =>
    client.call('getFleet', { query: { node: name, cursor: cursor || undefined }, ...attempt }),
  );
  function onDone(): void {
    setActionsDone((before) => before + 1);
    setDraining(null);
    resuming.reset();
  }
  const resuming: Sending<string> = useSend(
    (node: string) => client.call('resumeNode', { params: { node } }),
    {
      describe: () => `resume ${name}`,
      onSuccess: onDone,
    },
  );
  const current = live.state === 'live' ? live.value.nodes[0] : undefined;

  return (
    <>
      <PageHeading title={name} description="An edge node, and the zones that it lacks.">
        <LiveIndicator live={live} />
        {isOperator && current?.maintenance && (
          <SmallButton loading={resuming.isSending} onClick={() => resuming.send(current.node_id)}>
            Resume
          </SmallButton>
        )}
        {isOperator && current && current.status !== 'revoked' && (
          <SmallButton onClick={() => setDraining(current)}>
            {current.maintenance ? 'Change the drain' : 'Drain'}
          </SmallButton>
        )}
      </PageHeading>
      {current?.maintenance !== null && (
        <SendFailure sending={resuming} act="resume" isDismissible />
      )}
      <LiveView live={live}>
        {({ nodes }) => nodes.map((node) => <Details key={node.node_id} node={node} />)}
      </LiveView>
      {draining && (
        <DrainDialog node={current ?? draining} onDone={onDone} onClose={() => setDraining(null)} />
      )}
    </>
  );
}

function Details({ node }: { node: FleetNode }): ReactNode {
  const shown = toShown(node);
  const facts = {
    Status: (
      <>
        <StatusPill status={shown.status} /> <UserText text={`It ${node.message}`} />
      </>
    ),
    ...(node.pending_since && {
      'Behind since': (
        <>
          <Time at={node.pending_since} />, for {formatDuration((node.lag_seconds ?? 0) * 1000)}
        </>
      ),
    }),
    ...(node.status === 'offline' && { 'Silent for': formatDuration(node.silent_seconds * 1000) }),
    Pool: node.pool + (node.canary ? ', as a canary' : ''),
    'Last poll': node.last_seen_at ? <Time at={node.last_seen_at} /> : 'never',
    Agent: <UserText text={node.agent_version} />,
    'Node id': <code>{node.node_id}</code>,
  };
  return (
    <>
      {node.maintenance && (
        <Banner title="Drained" accent={{ tone: 'neutral', icon: Wrench }}>
          <UserText text={upperFirst(drainNote(node.maintenance).text)} />
        </Banner>
      )}
      <Facts facts={facts} />
      {node.status !== 'revoked' && <NodeZones node={node} />}
    </>
  );
}
