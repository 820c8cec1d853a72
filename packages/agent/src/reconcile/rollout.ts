import type { ZoneBody } from '@tidemark/contracts';
import type { Batch } from '../edges/driver.ts';
import type { Edge } from '../edges/edge.ts';

export interface Step {
  name: string;
  target: ZoneBody | null;
  /** What to go back to if the target fails. */
  fallback: ZoneBody | null;
}

export type StepResult =
  { kind: 'served' } | { kind: 'refused'; reason: string; fellBack: boolean };

/** No zone is to blame. `intact` says that the edge still serves what it served before. */
export interface EdgeFailure {
  reason: string;
  intact: boolean;
}

function batchOf(steps: Step[], side: 'target' | 'fallback'): Batch {
  return new Map(steps.map((step) => [step.name, step[side]]));
}

/**
 * Applies the steps together, and takes back those that are refused. When the batch fails as a
 * whole but going back works, some zone is at fault, and halving the batch finds it.
 */
export async function rollOut<Planned extends Step>(
  edge: Edge,
  steps: Planned[],
  record: (step: Planned, result: StepResult) => void,
  signal: AbortSignal,
): Promise<EdgeFailure | null> {
  const outcome = await edge.advance(batchOf(steps, 'target'), signal);
  const failed: Planned[] = [];
  for (const step of steps) {
    if (outcome.kind === 'failed' || outcome.refused.has(step.name)) failed.push(step);
    else record(step, { kind: 'served' });
  }
  if (outcome.kind === 'applied' && failed.length === 0) return null;

  const back = await edge.fallBack(batchOf(failed, 'fallback'), signal);
  if (back.kind === 'failed') return { reason: back.reason, intact: back.serving };

  const suspects = failed.filter((step) => step.target !== step.fallback);
  const mustSplit = outcome.kind === 'failed' && suspects.length > 1;
  for (const step of failed) {
    const refusal = back.refused.get(step.name);
    if (step.target === step.fallback) {
      if (refusal === undefined) record(step, { kind: 'served' });
      else record(step, { kind: 'refused', reason: refusal, fellBack: false });
    } else if (!mustSplit) {
      const reason = outcome.kind === 'failed' ? outcome.reason : outcome.refused.get(step.name);
      record(step, { kind: 'refused', reason: reason ?? '', fellBack: refusal === undefined });
    }
  }
  if (!mustSplit) return null;

  const middle = Math.ceil(suspects.length / 2);
  return (
    (await rollOut(edge, suspects.slice(0, middle), record, signal)) ??
    (await rollOut(edge, suspects.slice(middle), record, signal))
  );
}
