import { DATA_LOSSES, FAULTS } from './faults.ts';
import { Random } from './random.ts';
import type { Fault } from './scene.ts';

export interface Strike {
  fault: Fault;
  /** From the start of the round. */
  delayMs: number;
  durationMs: number;
}

/** Rounds of faults. Those of one round overlap, and everything must settle before the next. */
export type Plan = Strike[][];

function strikeOf(fault: Fault, random: Random, longestMs: number): Strike {
  const durationMs = fault.fixedDurationMs ?? random.between(longestMs / 4, longestMs);
  return { fault, delayMs: random.between(700, 2000), durationMs };
}

/** Deals from shuffled decks, so every fault comes once before any comes again; data losses, thrice. */
export function randomPlan(seed: number, faultCount: number): Plan {
  const random = new Random(seed, 'plan');
  const faults: Fault[] = [];
  while (faults.length < faultCount) {
    faults.push(...random.shuffled([...FAULTS, ...DATA_LOSSES, ...DATA_LOSSES]));
  }
  faults.length = faultCount;

  const plan: Plan = [];
  while (faults.length > 0) {
    const round = faults.splice(0, random.between(1, 4));
    plan.push(round.map((fault) => strikeOf(fault, random, 8000)));
  }
  return plan;
}

/** Exactly these faults, briefly. */
export function namedPlan(seed: number, rounds: string[][]): Plan {
  const random = new Random(seed, 'plan');
  return rounds.map((names) =>
    names.map((name) => {
      const fault = FAULTS.find((candidate) => candidate.name === name);
      if (!fault) throw new Error(`There is no fault called "${name}".`);
      return strikeOf(fault, random, 3200);
    }),
  );
}
