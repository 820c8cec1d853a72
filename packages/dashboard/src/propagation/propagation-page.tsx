import type { Propagation, PropagationNode } from '@tidemark/contracts';
import { FlaskConical, ServerOff } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { LiveIndicator, LiveView } from '../live/live-view.tsx';
import { useLive } from '../live/use-live.ts';
import { LAST_POLL, type NodeColumn, nameColumn, POOL, STATUS } from '../nodes/columns.tsx';
import { NodeList } from '../nodes/node-list.tsx';
import { Pill } from '../nodes/status.tsx';
import { StatusHelp } from '../nodes/status-help.tsx';
import { rolloutPath, type ZoneRef } from '../paths.ts';
import { PageHeading } from '../shell/layout.tsx';
import { formatDuration, formatVersion } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';
import { useUrlState } from '../ui/use-url-state.ts';
import { Verdict } from './verdict.tsx';
import { watchZone } from './watch-zone.ts';
import { explainStatuses, mustServe, notesOf } from './wording.ts';

const STATUSES = ['converged', 'pending', 'lagging', 'offline', 'retiring', 'revoked'] as const;

function desiredOf(node: PropagationNode): number | null {
  return mustServe(node) ? node.desired_version : null;
}

const COLUMNS_AFTER_NAME: NodeColumn<PropagationNode>[] = [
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
    render: (node) => formatVersion(desiredOf(node)),
    sortValue: desiredOf,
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
  const [changeId] = useUrlState('change_id');
  const watched = { org, zone, changeId: changeId || null };
  const live = useLive([watched], (client, signal) => watchZone(client, watched, signal));

  return (
    <>
      <PageHeading
        title="Propagation"
        description={`Which nodes are serving ${changeId ? 'this' : 'the latest'} change, by their own reports.`}
      >
        <LiveIndicator live={live} />
        <StatusHelp live={live} explain={explainStatuses} />
      </PageHeading>
      <LiveView live={live}>
        {(answer) => (
          <>
            <Verdict org={org} zone={zone} answer={answer} />
            <Nodes org={org} zone={zone} answer={answer} />
          </>
        )}
      </LiveView>
    </>
  );
}

function columnsFor(zone: ZoneRef): NodeColumn<PropagationNode>[] {
  const trialLink = ({ trial }: PropagationNode): ReactNode =>
    trial && (
      <Link
        href={rolloutPath(zone, trial)}
        title="It serves a rollout’s edits on top of its applied version"
      >
        <Pill tone="busy" icon={FlaskConical} label="Trial" />
      </Link>
    );
  return [nameColumn(trialLink), ...COLUMNS_AFTER_NAME];
}

function Nodes({ org, zone, answer }: ZoneRef & { answer: Propagation }): ReactNode {
  const { kind, nodes, summary, pools } = answer;
  const columns = useMemo(() => columnsFor({ org, zone }), [org, zone]);
  if (nodes.length === 0) {
    return (
      <Notice icon={ServerOff} title="No node serves this zone">
        {pools.length === 0
          ? 'Only the nodes of a zone’s pools serve it, and it has none.'
          : `Nodes appear here once an operator adds them to one of its pools: ${pools.join(', ')}.${kind === 'files' ? ' Their settings must name the bundle too.' : ''}`}
      </Notice>
    );
  }
  return (
    <NodeList
      nodes={nodes}
      counts={STATUSES.map((status) => [status, summary[status]])}
      columns={columns}
      notesOf={notesOf}
    />
  );
}
