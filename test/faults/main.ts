// `npm run faults`. It runs under `node --import tsx`: the `tsx` command kills a child that is slow
// to take a signal, which would leave the replicas running.
import { randomInt } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { check, TIMED_CHECKS } from './checker/check.ts';
import { namedPlan, type Plan, randomPlan } from './plan.ts';
import { removeRun, runFaults } from './run.ts';
import { describeRound, summarise } from './summary.ts';

const USAGE = 'Usage: npm run faults -- [--seed N] [--faults N] [--only "kill nats + flush redis"]';
const MOST_FAULTS = 2000;
const DIST_DIR = fileURLToPath(new URL('../../dist', import.meta.url));

function wholeNumber(flag: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`${flag} must be a whole number from ${least} to ${most}, not "${text}".`);
}

function readArguments(args: string[]): { seed: number; plan: Plan } {
  const options = {
    seed: { type: 'string', default: String(randomInt(1_000_000)) },
    faults: { type: 'string', default: '200' },
    only: { type: 'string' },
  } as const;
  const { values } = parseArgs({ args, options });
  const seed = wholeNumber('--seed', values.seed, 0, Number.MAX_SAFE_INTEGER);
  const count = wholeNumber('--faults', values.faults, 1, MOST_FAULTS);
  if (values.only === undefined) return { seed, plan: randomPlan(seed, count) };

  const names = values.only.split('+').map((name) => name.trim());
  const rounds = Array.from({ length: Math.ceil(count / names.length) }, () => names);
  return { seed, plan: namedPlan(seed, rounds) };
}

/** The long run. Returns the exit code. */
async function main(args: string[]): Promise<number> {
  let options: ReturnType<typeof readArguments>;
  try {
    options = readArguments(args);
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return 2;
  }

  const interrupted = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => interrupted.abort());
  console.log(
    `Seed ${options.seed}. Each of ${options.plan.length} rounds, and its recovery time:`,
  );
  const result = await runFaults({
    ...options,
    distDir: DIST_DIR,
    signal: interrupted.signal,
    afterRound: (round, history) => void console.log(describeRound(round, history)),
  }).catch((error: Error) => {
    console.error(interrupted.signal.aborted ? error.message : error);
  });
  if (!result) return 1;

  const violations = [...result.violations, ...check(result.history, TIMED_CHECKS)];
  console.log(`\n${summarise(result.history, violations)}`);
  if (violations.length > 0) {
    console.log(`\nThe history and the replicas' logs are in ${result.folder}.`);
    return 1;
  }
  await removeRun(result);
  return 0;
}

process.exitCode = await main(process.argv.slice(2));
