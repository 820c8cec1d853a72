import { fleetUrgency } from '@tidemark/client';
import type { Fleet } from '@tidemark/contracts';
import { count } from '@tidemark/contracts';
import { Bird, ServerOff } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { LiveIndicator, LiveView } from '../live/live-view.tsx';
import { useAnswer } from '../live/use-polled.ts';
import { hasStatus, sortNodes } from '../nodes/arrange.ts';
import { LAST_POLL, type NodeColumn, nameColumn, POOL, STATUS } from '../nodes/columns.tsx';
import { NodeList } from '../nodes/node-list.tsx';
import { Pill, type Status } from '../nodes/status.tsx';
import { StatusBar } from '../nodes/status-bar.tsx';
import { StatusHelp } from '../nodes/status-help.tsx';
import { PageHeading } from '../shell/layout.tsx';
import { formatDuration, formatNumber, NONE } from '../ui/format.ts';
import { Card } from '../ui/panel.tsx';
import { Notice } from '../ui/states.tsx';
import { UserText } from '../ui/user-text.tsx';
import { explainStatuses, notesOf, type ShownNode, toShown } from './wording.ts';

const ACTIVE = ['synced', 'pending', 'rejecting', 'faulty', 'lagging', 'offline'] as const;
const STATUSES = [...ACTIVE, 'drained', 'revoked'] as const;

function describeBacklog({ changes_behind, rejected_count }: ShownNode): string {
  if (changes_behind === null) return NONE;
  const isOnlyRejecting = changes_behind === 0 && rejected_count > 0;
  return isOnlyRejecting ? count(rejected_count, 'zone') : count(changes_behind, 'change');
}

const COLUMNS: NodeColumn<ShownNode>[] = [
  nameColumn((node) => node.canary && <Pill tone="neutral" icon={Bird} label="Canary" />),
  STATUS,
  {
    id: 'behind',
    label: 'Behind by',
    width: '13%',
    render: describeBacklog,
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
    render: (node) => <UserText text={node.agent_version} />,
    sortValue: (node) => node.agent_version,
  },
  POOL,
  LAST_POLL,
];

export function FleetPage(): ReactNode {
  const live = useAnswer('getFleet', {});
  return (
    <>
      <PageHeading title="Fleet" description="Every node, and how it stands with all its zones.">
        <LiveIndicator live={live} />
        <StatusHelp live={live} explain={explainStatuses} />
      </PageHeading>
      <LiveView live={live}>{(fleet) => <FleetNodes fleet={fleet} />}</LiveView>
    </>
  );
}

function FleetNodes({ fleet }: { fleet: Fleet }): ReactNode {
  const { summary } = fleet;
  const nodes = useMemo(() => sortNodes(fleet.nodes, fleetUrgency, false).map(toShown), [fleet]);
  const countShown = (status: Status): number =>
    nodes.filter((node) => node.status === status).length;
  if (nodes.length === 0) {
    return (
      <Notice icon={ServerOff} title="The fleet has no nodes yet">
        Add one with <code>tidemark ctl nodes create</code>, then run <code>tidemark agent</code>{' '}
        with its token.
      </Notice>
    );
  }
  return (
    <>
      <Card aria-label="Summary">
        <h2>
          {formatNumber(countShown('synced'))} of {count(summary.total - summary.revoked, 'node')}{' '}
          synced
          {summary.rejecting > 0 && `; zones are rejected by ${count(summary.rejecting, 'node')}`}
        </h2>
        <StatusBar counts={ACTIVE.map((status) => [status, countShown(status)])} />
      </Card>
      <NodeList
        nodes={nodes}
        counts={STATUSES.map((status) => [
          status,
          nodes.filter((node) => hasStatus(node, status)).length,
        ])}
        columns={COLUMNS}
        notesOf={notesOf}
      />
    </>
  );
}
