import { nodesAstray, unsettled } from './checker/convergence.ts';
import { hasRecovered, withoutLateChanges } from './checker/recovery.ts';
import { latestRolloutsOf, rolloutRowsOf } from './checker/rollout-facts.ts';
import type { Cluster, RunContext } from './cluster/cluster.ts';
import type { Round, Settlement } from './history.ts';
import type { Strike } from './plan.ts';
import { Random } from './random.ts';
import type { Scene } from './scene.ts';
import { GIVE_UP_MS, pause, waitUntil } from './timing.ts';
import { type Workload, zonesOfInterest } from './workload/workload.ts';

const LOOK_EVERY_MS = 150;

/** Strikes while the writers write, then stops them and waits for everything to agree. */
export async function playRound(
  context: RunContext,
  cluster: Cluster,
  workload: Workload,
  strikes: Strike[],
): Promise<{ round: Round; hasSettled: boolean }> {
  const { history, seed, signal } = context;
  const exclusively = takeTurns();
  await waitUntil('every replica is ready', cluster.isEveryReplicaReady, signal);
  const startedAtMs = Date.now();

  workload.writers.isActive = true;
  const faults = await Promise.all(
    strikes.map(async ({ fault, delayMs, durationMs }, place) => {
      await pause(delayMs, signal);
      const fromMs = Date.now();
      const random = new Random(seed, `fault ${history.rounds.length} ${place}`);
      await fault.strike({ cluster, workload, history, random, signal, durationMs, exclusively });
      return { name: fault.name, losesData: fault.losesData ?? false, fromMs, untilMs: Date.now() };
    }),
  );
  workload.writers.isActive = false;

  const healedAtMs = Date.now();
  const previous = history.rounds.at(-1);
  let recoveredAtMs: number | undefined;
  for (;;) {
    signal.throwIfAborted();
    const isLastCheck = Date.now() - healedAtMs > GIVE_UP_MS;
    const settlement = await observe(context, cluster, workload, { healedAtMs, isLastCheck });
    // This process also carries the traffic, so a look that cannot succeed is left out.
    if (settlement.answers.length > 0 || isLastCheck) {
      if (!recoveredAtMs && hasRecovered(history, settlement, healedAtMs, previous)) {
        recoveredAtMs = settlement.atMs;
      }
      const hasSettled = unsettled(history, settlement, previous).length === 0;
      if (hasSettled || isLastCheck) {
        await cluster.standbys.stopSpares();
        const round = { startedAtMs, faults, healedAtMs, recoveredAtMs, settlement };
        return { round, hasSettled };
      }
    }
    await pause(LOOK_EVERY_MS, signal);
  }
}

async function observe(
  { history }: RunContext,
  { database }: Cluster,
  { api, writers }: Workload,
  { healedAtMs, isLastCheck }: { healedAtMs: number; isLastCheck: boolean },
): Promise<Settlement> {
  const writesInFlight = writers.inFlight;
  const log = await database.readLog();
  const zones = zonesOfInterest(log, history.rounds.at(-1)?.settlement.atMs ?? 0);
  const placements = log.filter((row) => row.kind === 'node');
  const nodes = history.nodes.map(({ id, holdings }) => ({
    id,
    pool: placements.findLast((row) => row.id === id)?.pool ?? '',
    contents: holdings.at(-1)?.contents ?? {},
  }));
  const sinceMs = history.rounds.at(-1)?.healedAtMs ?? 0;
  const rollouts = latestRolloutsOf(log).filter(({ atMs, state, withdrawn }) => {
    const isLongFinished = atMs <= sinceMs && (withdrawn || state === 'completed');
    return atMs <= healedAtMs && !isLongFinished;
  });
  const aborts = rolloutRowsOf(log)
    .filter(({ state, withdrawn, atMs }) => state === 'aborted' && !withdrawn && atMs > sinceMs)
    .map(({ zoneId, atMs }) => ({ id: zoneId, atMs }));
  const state = { zones, nodes, rollouts, aborts, writesInFlight };
  const seen = { ...state, atMs: 0, answers: [], eventCount: 0 };

  // Until the nodes are right, asking the API would only load it.
  const astray = nodesAstray(history, withoutLateChanges(seen, healedAtMs));
  const isWorthAsking = isLastCheck || astray.length === 0;
  const answers = (isWorthAsking && (await api.readAll(zones))) || [];
  const eventCount = history.events.length;
  return { ...seen, atMs: Date.now(), answers, eventCount };
}

function takeTurns(): Scene['exclusively'] {
  const lastTurns = new Map<object | string, Promise<void>>();
  return (thing, work) => {
    const turn = (lastTurns.get(thing) ?? Promise.resolve()).then(work);
    lastTurns.set(thing, turn);
    return turn;
  };
}
