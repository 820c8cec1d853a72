import type { Propagation, PropagationNode } from '@tidemark/contracts';
import { ServerOff } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { LiveView } from '../live/live-view.tsx';
import { useLive } from '../live/use-live.ts';
import { LAST_POLL, NAME, type NodeColumn, POOL, STATUS } from '../nodes/columns.tsx';
import { LiveStatus } from '../nodes/live-status.tsx';
import { NodeList } from '../nodes/node-list.tsx';
import type { ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { formatDuration, formatVersion } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';
import { useUrlState } from '../ui/use-url-state.ts';
import { Verdict } from './verdict.tsx';
import { watchZone } from './watch-zone.ts';
import { explainStatuses, problemsOf } from './wording.ts';

const STATUSES = ['converged', 'pending', 'lagging', 'offline', 'retiring', 'revoked'] as const;

const COLUMNS: NodeColumn<PropagationNode>[] = [
  NAME,
  STATUS,
  {
    id: 'applied',
    label: 'Applied',
    width: '10%',
    render: (node) => formatVersion(node.applied_version),
    sortValue: (node) => node.applied_version ?? 0,
  },
  {
    id: 'desired',
    label: 'Desired',
    width: '10%',
    render: (node) => formatVersion(node.desired_version),
    sortValue: (node) => node.desired_version,
  },
  {
    id: 'lag',
    label: 'Lag',
    width: '116px',
    render: (node) => formatDuration(node.lag_ms),
    sortValue: (node) => node.lag_ms,
  },
  POOL,
  LAST_POLL,
];

export function PropagationPage({ org, zone }: ZoneRef): ReactNode {
  const { client } = useSession();
  const [changeId] = useUrlState('change_id');
  const live = useLive(
    useCallback(
      (signal: AbortSignal) => watchZone(client, { org, zone, changeId: changeId || null }, signal),
      [client, org, zone, changeId],
    ),
  );

  return (
    <>
      <PageHeading
        title="Propagation"
        subject={zone}
        description={`Which nodes are serving ${changeId ? 'this' : 'the latest'} change, by their own reports.`}
      >
        <LiveStatus live={live} explain={explainStatuses} />
      </PageHeading>
      <LiveView live={live}>
        {(answer) => (
          <>
            <Verdict answer={answer} />
            <Nodes answer={answer} />
          </>
        )}
      </LiveView>
    </>
  );
}

function Nodes({ answer }: { answer: Propagation }): ReactNode {
  const { nodes, summary, pools } = answer;
  if (nodes.length === 0) {
    return (
      <Notice icon={ServerOff} title="No node serves this zone">
        <p>
          {pools.length === 0
            ? 'Only the nodes of a zone’s pools serve it, and it has none.'
            : `Nodes appear here once an operator adds them to one of its pools: ${pools.join(', ')}.`}
        </p>
      </Notice>
    );
  }
  return (
    <NodeList
      nodes={nodes}
      counts={STATUSES.map((status) => [status, summary[status]])}
      columns={COLUMNS}
      problemsOf={problemsOf}
    />
  );
}
