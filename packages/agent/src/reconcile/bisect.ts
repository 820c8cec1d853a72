import { LIMITS, type ZoneBody } from '@tidemark/contracts';
import type { Batch } from '../edges/driver.ts';
import type { EdgeServer } from '../edges/edge-server.ts';

/** What a server says when it fails as a whole can name any zone, so the zone's owner gets this. */
const FAILED_WITH_ZONE = "the server did not load it; the node's operator can see why";

export interface Step {
  name: string;
  target: ZoneBody | null;
  /** What to go back to if the target fails. */
  fallback: ZoneBody | null;
  /** The server holds a version unknown to the agent. On failure, its files are restored. */
  inherited: boolean;
}

export type StepResult =
  { kind: 'served' } | { kind: 'refused'; reason: string; detail?: string; fellBack: boolean };

/** A failure of the server itself, not of a zone. `intact`: it still serves what it did before. */
export interface ServerFailure {
  reason: string;
  intact: boolean;
}

function batchOf(steps: Step[], side: 'target' | 'fallback'): Batch {
  return new Map(steps.map((step) => [step.name, step[side]]));
}

function inheritedNames(steps: Step[]): string[] {
  return steps.filter((step) => step.inherited && step.target !== null).map(({ name }) => name);
}

type Recorder<Planned> = (step: Planned, result: StepResult) => void;

type Trial<Planned> =
  | { kind: 'settled' }
  /** The batch failed as a whole and reverting it worked, so one of these zones is the cause. */
  | { kind: 'suspects'; suspects: Planned[]; refusalOf: (step: Planned) => StepResult }
  | { kind: 'broken'; failure: ServerFailure };

/** Applies the steps together, reverts those that fail, and records all but the suspects. */
async function tryTogether<Planned extends Step>(
  server: EdgeServer,
  steps: Planned[],
  record: Recorder<Planned>,
  signal: AbortSignal,
): Promise<Trial<Planned>> {
  const restore = await server.driver.backUp(inheritedNames(steps));
  const outcome = await server.apply(batchOf(steps, 'target'), signal);
  const failed: Planned[] = [];
  for (const step of steps) {
    if (outcome.kind === 'failed' || outcome.refused.has(step.name)) failed.push(step);
    else record(step, { kind: 'served' });
  }
  if (outcome.kind === 'applied' && failed.length === 0) return { kind: 'settled' };

  const inherited = new Set(inheritedNames(failed));
  if (inherited.size > 0) await restore(inherited);
  const known = failed.filter(({ name }) => !inherited.has(name));
  const back = await server.apply(batchOf(known, 'fallback'), signal);
  if (back.kind === 'failed') {
    return { kind: 'broken', failure: { reason: back.reason, intact: back.serving } };
  }

  const suspects: Planned[] = [];
  for (const step of failed) {
    const reason = back.refused.get(step.name);
    if (step.target !== step.fallback) suspects.push(step);
    else if (reason === undefined) record(step, { kind: 'served' });
    else record(step, { kind: 'refused', reason, fellBack: false });
  }
  const refusalOf = ({ name }: Planned): StepResult => ({
    kind: 'refused',
    ...(outcome.kind === 'failed'
      ? { reason: FAILED_WITH_ZONE, detail: outcome.reason }
      : { reason: outcome.refused.get(name) ?? '' }),
    fellBack: !back.refused.has(name),
  });
  if (outcome.kind === 'failed') return { kind: 'suspects', suspects, refusalOf };
  for (const step of suspects) record(step, refusalOf(step));
  return { kind: 'settled' };
}

/**
 * Applies the steps, bisecting a batch that fails as a whole to find the zones that cause it. Each
 * such zone costs several reloads, so the search stops once it has found more than a report can
 * list. The remaining suspects are then refused together, and the valid ones pass on a retry.
 */
export async function applyWithBisection<Planned extends Step>(
  server: EdgeServer,
  steps: Planned[],
  record: Recorder<Planned>,
  signal: AbortSignal,
): Promise<ServerFailure | null> {
  const batches = [steps];
  let culprits = 0;
  for (let batch = batches.pop(); batch; batch = batches.pop()) {
    const trial = await tryTogether(server, batch, record, signal);
    if (trial.kind === 'broken') return trial.failure;
    if (trial.kind === 'settled') continue;

    const { suspects, refusalOf } = trial;
    if (suspects.length > 1 && culprits <= LIMITS.rejectionsPerReport) {
      const middle = Math.ceil(suspects.length / 2);
      batches.push(suspects.slice(middle), suspects.slice(0, middle));
    } else {
      culprits += suspects.length;
      for (const step of suspects) record(step, refusalOf(step));
    }
  }
  return null;
}
