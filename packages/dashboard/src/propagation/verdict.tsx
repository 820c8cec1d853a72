import { type Propagation, type PropagationNode, printable } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { NodeLink } from '../nodes/node-link.tsx';
import { STATUS_STYLES, type StatusStyle } from '../nodes/status.tsx';
import { StatusBar } from '../nodes/status-bar.tsx';
import { rolloutPath, type ZoneRef } from '../paths.ts';
import { formatDuration, formatNumber, formatVersion, NONE } from '../ui/format.ts';
import { Headline } from '../ui/headline.tsx';
import { Card } from '../ui/panel.tsx';
import { Time } from '../ui/time.tsx';
import shared from '../ui/ui.module.css';
import { UserText } from '../ui/user-text.tsx';
import { Curve } from './curve.tsx';
import classes from './propagation.module.css';
import { mustServe } from './wording.ts';

const SERVING = ['converged', 'pending', 'lagging', 'offline'] as const;

function styleOf(answer: Propagation): StatusStyle {
  const isUnserved = answer.pools.length === 0 && !answer.deleted;
  if (answer.outcome === 'done')
    return isUnserved ? STATUS_STYLES.lagging : STATUS_STYLES.converged;
  const needsAttention = answer.stuck || answer.outcome !== 'waiting';
  return needsAttention ? STATUS_STYLES.lagging : STATUS_STYLES.pending;
}

function describeLag({ pending_since, lag_ms, maintenance }: PropagationNode): string {
  const lag = `${pending_since === null ? 'took' : 'behind for'} ${formatDuration(lag_ms)}`;
  return maintenance ? `${lag}, drained` : lag;
}

function describePools({ pools, empty_pools }: Propagation): string {
  const names = pools.map((pool) => (empty_pools.includes(pool) ? `${pool} (empty)` : pool));
  return pools.length === 0 ? 'no pools' : `in ${names.join(', ')}`;
}

export function Verdict({ answer, ...zone }: ZoneRef & { answer: Propagation }): ReactNode {
  const { summary, caveats, version, propagated, rollout } = answer;
  const title = `Version ${version} is ${propagated ? 'propagated' : 'not propagated'}`;

  return (
    <div className={classes.overview}>
      <Card aria-label="Verdict" gap={18}>
        <Headline accent={styleOf(answer)} title={title}>
          <UserText text={answer.message} />
        </Headline>
        {caveats.length > 0 && (
          <ul className={shared.note} data-tone="late">
            {caveats.map(({ reason, message }) => (
              <li key={reason}>
                {printable(message)}{' '}
                {reason === 'rollout' && rollout && (
                  <Link href={rolloutPath(zone, rollout.id)}>See the rollout</Link>
                )}
              </li>
            ))}
          </ul>
        )}
        <StatusBar counts={SERVING.map((status) => [status, summary[status]])} />
        <dl className={classes.figures}>
          <Figure label="Desired version" value={formatVersion(answer.desired_version)}>
            <Time at={answer.desired_at} />
            {answer.serial !== null && <div>Serial {answer.serial}</div>}
          </Figure>
          <Figure
            label="Converged"
            value={`${formatNumber(summary.converged)} of ${formatNumber(summary.serving)}`}
          >
            {describePools(answer)}
          </Figure>
          <Slowest answer={answer} />
        </dl>
      </Card>
      <Curve answer={answer} />
    </div>
  );
}

function Slowest({ answer: { nodes, summary } }: { answer: Propagation }): ReactNode {
  const slowest = nodes.find((node) => node.node_id === summary.slowest_node_id);
  if (!slowest) return <Figure label="Slowest node" value={NONE} />;
  // The lags of nodes that are behind are not all refreshed at the same moment.
  const isTied = (node: PropagationNode): boolean =>
    node.pending_since === slowest.pending_since &&
    (node.pending_since !== null || node.lag_ms === slowest.lag_ms);
  const tied = nodes.filter(mustServe).filter(isTied).length;
  return tied > 1 ? (
    <Figure label="Slowest nodes" value={`${formatNumber(tied)} tied`}>
      {describeLag({ ...slowest, maintenance: null })}
    </Figure>
  ) : (
    <Figure label="Slowest node" value={<NodeLink name={slowest.name} />}>
      {describeLag(slowest)}
    </Figure>
  );
}

interface FigureProps {
  label: string;
  value: ReactNode;
  children?: ReactNode;
}

function Figure({ label, value, children }: FigureProps): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd className={classes.value}>{value}</dd>
      <dd>{children}</dd>
    </div>
  );
}
