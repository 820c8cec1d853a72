import type { NodeRole, Propagation, PropagationNode } from '@tidemark/contracts';
import {
  type LongPollOptions,
  longPoll,
  PROGRESS_HOLD_MS,
  QUIET_HOLD_MS,
  type TimedOut,
} from './long-poll.ts';
import { nodesRejecting } from './nodes.ts';
import type { RouteCaller } from './route-types.ts';

/** Each answer lists the whole fleet, so a larger one is asked less often: 10,000 nodes, 3 s. */
const PROGRESS_HOLD_PER_NODE_MS = 0.3;

export interface WaitOptions extends LongPollOptions<Propagation> {
  /** Default: the desired version at the first answer. */
  version?: number;
  /** From the change's response. Without it, a restore before the first answer goes unnoticed. */
  changeId?: string | null;
  ignoreOffline?: boolean;
  /** Wait only for the nodes with this role, or of this pool. */
  role?: NodeRole;
  pool?: string;
  /** End with `rejected` as soon as a node that is needed rejects the version. */
  failFast?: boolean;
}

export type WaitResult =
  | {
      outcome: 'done' | 'no_nodes' | 'superseded' | 'deleted';
      answer: Propagation;
      /** As in `answer`. */
      overwrittenBy?: Propagation['overwritten_by'];
    }
  | { outcome: 'rejected'; answer: Propagation; rejectedBy: PropagationNode[] }
  | TimedOut<Propagation>;

export function waitForPropagation(client: RouteCaller, options: WaitOptions): Promise<WaitResult> {
  const wantsProgress = options.onProgress !== undefined || options.failFast === true;
  return longPoll(options, {
    ask: (previous, wait, attempt) =>
      client.call('getPropagation', {
        params: { org: options.org, zone: previous?.zone_id ?? options.zone },
        query: {
          version: options.version ?? previous?.version,
          change_id: options.changeId ?? previous?.change_id ?? undefined,
          until: 'outcome',
          wait,
          ignore_offline: options.ignoreOffline,
          role: options.role,
          pool: options.pool,
        },
        ...attempt,
      }),
    longestHoldMs: ({ nodes }) =>
      wantsProgress ? PROGRESS_HOLD_MS + nodes.length * PROGRESS_HOLD_PER_NODE_MS : QUIET_HOLD_MS,
    conclude: (answer) => conclude(answer, options),
  });
}

function conclude(answer: Propagation, { failFast }: WaitOptions): WaitResult | null {
  const { outcome, overwritten_by: overwrittenBy } = answer;
  if (outcome !== 'waiting') return { outcome, answer, ...(overwrittenBy && { overwrittenBy }) };
  const rejectedBy = failFast ? nodesRejecting(answer) : [];
  return rejectedBy.length > 0 ? { outcome: 'rejected', answer, rejectedBy } : null;
}
