import type { NodeRole, Propagation, PropagationNode } from '@tidemark/contracts';
import { sleep } from '@tidemark/timing';
import { badArgument, TidemarkError } from './error.ts';
import { nodesRejecting } from './nodes.ts';
import { retryDelayMs } from './retry.ts';
import type { RouteCaller } from './route-types.ts';

/** Shorter than the idle limit of common proxies. */
const QUIET_HOLD_MS = 25_000;
const PROGRESS_HOLD_MS = 300;
/** Each answer lists the whole fleet, so a larger one is asked less often: 10,000 nodes, 3 s. */
const PROGRESS_HOLD_PER_NODE_MS = 0.3;
/** A hold ends this long before the deadline, so that a timeout reports fresh statuses. */
const LAST_ANSWER_MARGIN_MS = 250;
/** How late an answer may be before its connection counts as stalled. Doubles on each stall. */
const FIRST_STALL_TIMEOUT_MS = 3000;
const SHORTEST_FIRST_REQUEST_MS = 1000;
const SHORTEST_ROUND_MS = 100;

export interface WaitOptions {
  org: string;
  /** A name or an id. A deleted zone answers only to its id. */
  zone: string;
  /** Default: the desired version at the first answer. */
  version?: number;
  /** From the change's response. Without it, a restore before the first answer goes unnoticed. */
  changeId?: string | null;
  /** With 0, it asks once. */
  timeoutMs: number;
  ignoreOffline?: boolean;
  /** Wait only for the nodes with this role, or of this pool. */
  role?: NodeRole;
  pool?: string;
  /** End with `rejected` as soon as a node that is needed rejects the version. */
  failFast?: boolean;
  onProgress?: (answer: Propagation) => void;
  /** Called for each failed request that the wait will retry. */
  onOutage?: (error: TidemarkError) => void;
  signal?: AbortSignal;
}

export type WaitResult =
  | {
      outcome: 'done' | 'no_nodes' | 'superseded' | 'deleted';
      answer: Propagation;
      /** As in `answer`. */
      overwrittenBy?: Propagation['overwritten_by'];
    }
  | { outcome: 'rejected'; answer: Propagation; rejectedBy: PropagationNode[] }
  /** `error` is set when the last request failed, so `answer` is stale or missing. */
  | { outcome: 'timeout'; answer: Propagation | null; error: TidemarkError | null };

export async function waitForPropagation(
  client: RouteCaller,
  options: WaitOptions,
): Promise<WaitResult> {
  if (!(options.timeoutMs >= 0)) throw badArgument('timeoutMs: must be zero or more');
  const deadline = performance.now() + options.timeoutMs;
  const remainingMs = (): number => Math.max(0, deadline - performance.now());
  let answer: Propagation | null = null;
  let outage: TidemarkError | null = null;
  let failures = 0;
  let stallTimeoutMs = FIRST_STALL_TIMEOUT_MS;

  do {
    const startedAt = performance.now();
    // After an outage, ask without a hold: the caller learns at once that the server is back.
    const holdMs = answer && !outage ? chooseHoldMs(answer, options, remainingMs()) : 0;
    const isFirst = answer === null && outage === null;
    const allowedMs = isFirst ? Math.max(remainingMs(), SHORTEST_FIRST_REQUEST_MS) : remainingMs();
    const limitMs = Math.min(holdMs + stallTimeoutMs, allowedMs);
    const reply: Propagation | TidemarkError = await ask(client, options, answer, holdMs, limitMs);

    let pauseMs: number;
    if (reply instanceof TidemarkError) {
      // An answer that the deadline cut short was not yet late, so it is no sign of an outage.
      const cutByDeadline = reply.code === 'timeout' && limitMs < holdMs + stallTimeoutMs;
      if (cutByDeadline && !isFirst) break;
      if (reply.code === 'timeout') stallTimeoutMs *= 2;
      outage = reply;
      options.onOutage?.(reply);
      pauseMs = retryDelayMs(failures++, reply);
    } else {
      answer = reply;
      outage = null;
      failures = 0;
      options.onProgress?.(answer);
      const result = conclude(answer, options);
      if (result !== null) return result;
      // A server that is shutting down ends its holds early.
      pauseMs = Math.min(holdMs, SHORTEST_ROUND_MS) - (performance.now() - startedAt);
    }
    if (pauseMs > 0) await sleep(Math.min(pauseMs, remainingMs()), options.signal);
  } while (remainingMs() > 0);

  return { outcome: 'timeout', answer, error: outage };
}

function chooseHoldMs(answer: Propagation, options: WaitOptions, remainingMs: number): number {
  const wantsProgress = options.onProgress !== undefined || options.failFast === true;
  const progressHoldMs = PROGRESS_HOLD_MS + answer.nodes.length * PROGRESS_HOLD_PER_NODE_MS;
  const beforeMarginMs = remainingMs - LAST_ANSWER_MARGIN_MS;
  const availableMs = beforeMarginMs > 0 ? beforeMarginMs : remainingMs;
  return Math.ceil(Math.min(wantsProgress ? progressHoldMs : QUIET_HOLD_MS, availableMs));
}

/** Returns the failures that are worth retrying, and throws the rest. */
async function ask(
  client: RouteCaller,
  options: WaitOptions,
  previous: Propagation | null,
  holdMs: number,
  limitMs: number,
): Promise<Propagation | TidemarkError> {
  // With no time to wait, the one request gets the client's usual limit.
  const timeoutMs = options.timeoutMs === 0 ? undefined : limitMs;
  const attempt = { timeoutMs, retries: 0, signal: options.signal };
  try {
    return await client.call('getPropagation', {
      params: { org: options.org, zone: previous?.zone_id ?? options.zone },
      query: {
        version: options.version ?? previous?.version,
        change_id: options.changeId ?? previous?.change_id ?? undefined,
        until: 'outcome',
        wait: holdMs / 1000,
        ignore_offline: options.ignoreOffline,
        role: options.role,
        pool: options.pool,
      },
      ...attempt,
    });
  } catch (error) {
    if (!(error instanceof TidemarkError)) throw error;
    // Once the URL has worked, an unexpected answer is a proxy's error page during a restart.
    if (error.transient || (previous !== null && error.code === 'unexpected_answer')) return error;
    throw error;
  }
}

function conclude(answer: Propagation, { failFast }: WaitOptions): WaitResult | null {
  const { outcome, overwritten_by: overwrittenBy } = answer;
  if (outcome !== 'waiting') return { outcome, answer, ...(overwrittenBy && { overwrittenBy }) };
  const rejectedBy = failFast ? nodesRejecting(answer) : [];
  return rejectedBy.length > 0 ? { outcome: 'rejected', answer, rejectedBy } : null;
}
