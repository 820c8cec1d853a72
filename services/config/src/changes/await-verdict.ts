import type { PropagationClient, Verdict } from '@tidemark/rpc';
import type { Caller } from '@tidemark/runtime';
import { pause } from '@tidemark/timing';

/** Propagation holds no answer while there is no node to wait for. */
const NO_NODES_PAUSE_MS = 500;

/** The verdict on a caller's change for the DNS nodes: once waiting cannot change it, or when the time is up. */
export async function awaitVerdict(
  propagation: PropagationClient,
  change: { caller: Caller; zoneId: string; changeId: string },
  timeoutMs: number,
  signal: AbortSignal,
): Promise<Verdict> {
  const deadlineMs = performance.now() + timeoutMs;
  for (;;) {
    const verdict = await propagation.ask('held-verdict', change);
    const isOpen = verdict.outcome === 'waiting' || verdict.outcome === 'no_nodes';
    if (!isOpen || signal.aborted || performance.now() > deadlineMs) return verdict;
    if (verdict.outcome === 'no_nodes') await pause(NO_NODES_PAUSE_MS, signal);
  }
}
