import { upperFirst } from '@mantine/hooks';
import type { FleetNode } from '@tidemark/contracts';
import { CircleAlert, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SendFailure } from '../changes/send-failure.tsx';
import { useSend } from '../changes/use-send.ts';
import { LiveIndicator, LiveView } from '../live/live-view.tsx';
import { usePolled } from '../live/use-polled.ts';
import { StatusPill } from '../nodes/status.tsx';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { Banner } from '../ui/banner.tsx';
import { SmallButton } from '../ui/controls.tsx';
import { Facts } from '../ui/facts.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { DrainDialog } from './drain-dialog.tsx';
import { NodeZones } from './node-zones.tsx';
import { ownNotesOf, toShown } from './wording.ts';

export function NodePage({ name }: { name: string }): ReactNode {
  const { client } = useSession();
  const [isDraining, setDraining] = useState(false);
  // It is part of the key, so that the state from before an action is not shown after it.
  const [actionsDone, setActionsDone] = useState(0);
  const live = usePolled([name, actionsDone], (client, attempt) =>
    client.call('getFleet', { query: { node: name }, ...attempt }),
  );
  const onDone = (): void => setActionsDone((before) => before + 1);
  const resuming = useSend((node: string) => client.call('resumeNode', { params: { node } }), {
    describe: () => `resume ${name}`,
    onSuccess: onDone,
  });
  const current = live.state === 'live' ? live.value.nodes[0] : undefined;

  return (
    <>
      <PageHeading title={name} description="An edge node, and the zones that it lacks.">
        <LiveIndicator live={live} />
        {current?.maintenance && (
          <SmallButton loading={resuming.isSending} onClick={() => resuming.send(current.node_id)}>
            Resume
          </SmallButton>
        )}
        {current && current.status !== 'revoked' && (
          <SmallButton onClick={() => setDraining(true)}>Drain</SmallButton>
        )}
      </PageHeading>
      <SendFailure sending={resuming} act="resume" />
      <LiveView live={live}>
        {({ nodes }) => nodes.map((node) => <Details key={node.node_id} node={node} />)}
      </LiveView>
      {isDraining && (
        <DrainDialog
          name={name}
          isLast={current?.peers_in_service === 0}
          onDone={onDone}
          onClose={() => setDraining(false)}
        />
      )}
    </>
  );
}

function Details({ node }: { node: FleetNode }): ReactNode {
  const shown = toShown(node);
  const facts = {
    Status: <StatusPill status={shown.status} />,
    Pool: node.pool + (node.canary ? ', as a canary' : ''),
    'Last poll': node.last_seen_at ? <Time at={node.last_seen_at} /> : 'never',
    Agent: <UserText text={node.agent_version} />,
    'Node id': <code>{node.node_id}</code>,
  };
  return (
    <>
      {ownNotesOf(shown).map(({ title, text, tone = 'bad' }) => (
        <Banner
          key={title}
          title={title}
          accent={{ tone, icon: tone === 'bad' ? CircleAlert : Wrench }}
        >
          <UserText text={tone === 'bad' ? text : upperFirst(text)} />
        </Banner>
      ))}
      <Facts facts={facts} />
      {node.status !== 'revoked' && <NodeZones node={node} />}
    </>
  );
}
