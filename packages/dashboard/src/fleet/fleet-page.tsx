import { Stack } from '@mantine/core';
import { fleetUrgency, type TidemarkClient } from '@tidemark/client';
import type { Fleet, FleetNode } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import { Bird, ServerOff } from 'lucide-react';
import { type ReactNode, useCallback, useMemo } from 'react';
import { LiveView } from '../live/live-view.tsx';
import { useLive } from '../live/use-live.ts';
import { sortNodes } from '../nodes/arrange.ts';
import { LAST_POLL, type NodeColumn, nameColumn, POOL, STATUS } from '../nodes/columns.tsx';
import { LiveStatus } from '../nodes/live-status.tsx';
import { NodeList } from '../nodes/node-list.tsx';
import { Pill } from '../nodes/status.tsx';
import { StatusBar } from '../nodes/status-bar.tsx';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { count, formatDuration, formatNumber, NONE } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';
import { Notice } from '../ui/states.tsx';
import { UserText } from '../ui/user-text.tsx';
import { explainStatuses, notesOf } from './wording.ts';

const REFRESH_MS = 2000;
const ANSWER_LIMIT_MS = 6000;
const ACTIVE = ['synced', 'pending', 'lagging', 'offline'] as const;
const STATUSES = [...ACTIVE, 'revoked'] as const;

const COLUMNS: NodeColumn<FleetNode>[] = [
  nameColumn((node) => node.canary && <Pill tone="neutral" icon={Bird} label="Canary" />),
  STATUS,
  {
    id: 'behind',
    label: 'Behind by',
    width: '13%',
    render: (node) => (node.changes_behind === null ? NONE : count(node.changes_behind, 'change')),
    sortValue: (node) => node.changes_behind,
  },
  {
    id: 'lag',
    label: 'Lag',
    width: '116px',
    render: (node) => (node.lag_seconds === null ? NONE : formatDuration(node.lag_seconds * 1000)),
    sortValue: (node) => node.lag_seconds,
  },
  {
    id: 'agent',
    label: 'Agent',
    width: '10%',
    render: (node) => <UserText text={node.agent_version ?? NONE} />,
    sortValue: (node) => node.agent_version,
  },
  POOL,
  LAST_POLL,
];

async function* pollFleet(client: TidemarkClient, signal: AbortSignal): AsyncGenerator<Fleet> {
  while (!signal.aborted) {
    // Retries would leave a stale answer on screen while the server is unreachable.
    yield await client.call('getFleet', { signal, retries: 0, timeoutMs: ANSWER_LIMIT_MS });
    await pause(REFRESH_MS, signal);
  }
}

export function FleetPage(): ReactNode {
  const { client } = useSession();
  const live = useLive(useCallback((signal: AbortSignal) => pollFleet(client, signal), [client]));
  return (
    <>
      <PageHeading title="Fleet" description="Every node, and how it stands with all its zones.">
        <LiveStatus live={live} explain={explainStatuses} />
      </PageHeading>
      <LiveView live={live}>{(fleet) => <FleetNodes fleet={fleet} />}</LiveView>
    </>
  );
}

function FleetNodes({ fleet }: { fleet: Fleet }): ReactNode {
  const { summary } = fleet;
  const nodes = useMemo(() => sortNodes(fleet.nodes, fleetUrgency, false), [fleet]);
  if (nodes.length === 0) {
    return (
      <Notice icon={ServerOff} title="The fleet has no nodes yet">
        <p>
          Add one with <code>tidemark ctl nodes create</code>, then run <code>tidemark agent</code>{' '}
          with its token.
        </p>
      </Notice>
    );
  }
  return (
    <>
      <Panel padded aria-label="Summary">
        <Stack gap="sm">
          <h2>
            {formatNumber(summary.synced)} of {count(summary.total - summary.revoked, 'node')}{' '}
            synced
            {summary.rejecting > 0 && `, ${formatNumber(summary.rejecting)} rejecting zones`}
          </h2>
          <StatusBar counts={ACTIVE.map((status) => [status, summary[status]])} />
        </Stack>
      </Panel>
      <NodeList
        nodes={nodes}
        counts={STATUSES.map((status) => [status, summary[status]])}
        columns={COLUMNS}
        notesOf={notesOf}
      />
    </>
  );
}
