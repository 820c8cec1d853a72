import { setMaxListeners } from 'node:events';
import { chmod, cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { check, type Violation } from './checker/check.ts';
import { type RunContext, startCluster } from './cluster/cluster.ts';
import { emptyHistory, type History, type Round } from './history.ts';
import type { Plan } from './plan.ts';
import { playRound } from './round.ts';
import { saveHistory } from './save-history.ts';
import { startWorkload } from './workload/workload.ts';

export interface RunOptions {
  seed: number;
  plan: Plan;
  /** The built product. The run works on a copy, so a rebuild does not disturb it. */
  distDir: string;
  signal?: AbortSignal;
  /** Return true to leave out the remaining rounds. */
  afterRound?(round: Round, history: History): boolean | undefined;
}

export interface RunResult {
  history: History;
  violations: Violation[];
  /** Holds the history and the replicas' logs. The caller removes it. */
  folder: string;
}

export async function runFaults(options: RunOptions): Promise<RunResult> {
  const folder = await mkdtemp(join(tmpdir(), 'tidemark-faults-'));
  // Under root, Postgres runs as another user, who must get through.
  await chmod(folder, 0o711);
  const history = emptyHistory();
  const ended = new AbortController();
  const { signal } = ended;
  setMaxListeners(0, signal);
  options.signal?.addEventListener('abort', () => ended.abort(), { signal });
  const cleanUps: (() => unknown)[] = [];
  const onEnd = (cleanUp: () => unknown): void => void cleanUps.unshift(cleanUp);

  try {
    await play({ seed: options.seed, folder, history, signal, onEnd }, options);
  } catch (cause) {
    throw new Error(`The run broke off. Its logs are in ${folder}.`, { cause });
  } finally {
    ended.abort();
    for (const cleanUp of cleanUps) await cleanUp();
    await saveHistory(history, join(folder, 'history'));
  }
  return { history, violations: check(history), folder };
}

export function removeRun({ folder }: RunResult): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

async function play(context: RunContext, { plan, distDir, afterRound }: RunOptions): Promise<void> {
  const dist = join(context.folder, 'dist');
  await cp(distDir, dist, { recursive: true });
  await writeFile(join(dist, 'package.json'), '{"type": "module"}');
  const cluster = await startCluster(context, join(dist, 'tidemark.js'));
  const workload = await startWorkload(context, cluster);

  for (const strikes of plan) {
    const playing = playRound(context, cluster, workload, strikes);
    await Promise.race([playing, workload.running]);
    const { round, hasSettled } = await playing;
    context.history.rounds.push(round);
    // Each round is judged against the one before, which must have settled.
    if (afterRound?.(round, context.history) || !hasSettled) break;
  }
}
