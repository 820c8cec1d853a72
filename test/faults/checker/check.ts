import type { History } from '../history.ts';
import { slowDrains, slowRecoveries } from './bounds.ts';
import { backwardSteps, partialConfigurations } from './configurations.ts';
import { unsettledRounds } from './convergence.ts';
import { eventsOutOfOrder, needlessResyncs } from './event-order.ts';
import { falseClaims } from './false-claims.ts';
import { falseSyncs } from './false-syncs.ts';
import { lostChanges, repeatedChanges } from './lost-changes.ts';
import { missingRetirements } from './missing-retirements.ts';
import { crashes, falseOfflines, wrongFailures } from './outages.ts';
import { falseRolloutClaims } from './rollout-claims.ts';
import { earlyAdvances, needlessAborts, wrongCommits } from './rollout-steps.ts';
import { skippedVersions } from './skipped-versions.ts';
import { backwardStreams, missingRows, staleAnswers } from './stale-answers.ts';
import { falseWithdrawals, strayTrials } from './trials.ts';
import type { Finding } from './truth.ts';
import { wrongUndoneRanges } from './undone-ranges.ts';

type Checks = Record<string, (history: History) => Finding[]>;

export interface Violation extends Finding {
  check: string;
}

export const ROLLOUT_CHECKS: Checks = {
  'stray trial': strayTrials,
  'false withdrawal': falseWithdrawals,
  'wrong commit': wrongCommits,
  'needless abort': needlessAborts,
  'early advance': earlyAdvances,
  'false rollout claim': falseRolloutClaims,
};

/** These hold however slow the machine is. */
export const CHECKS: Checks = {
  'false claim': falseClaims,
  'skipped version': skippedVersions,
  'wrong undone ranges': wrongUndoneRanges,
  'false sync': falseSyncs,
  'stale answer': staleAnswers,
  'missing row': missingRows,
  'missing retirement': missingRetirements,
  'backward stream': backwardStreams,
  'lost change': lostChanges,
  'repeated change': repeatedChanges,
  'partial configuration': partialConfigurations,
  'backward step': backwardSteps,
  'not settled': unsettledRounds,
  'event out of order': eventsOutOfOrder,
  'needless resync': needlessResyncs,
  'false offline': falseOfflines,
  'wrong failure': wrongFailures,
  crash: crashes,
  ...ROLLOUT_CHECKS,
};

export const TIMED_CHECKS: Checks = {
  'slow recovery': slowRecoveries,
  'slow drain': slowDrains,
};

export function check(history: History, checks = CHECKS): Violation[] {
  return Object.entries(checks)
    .flatMap(([name, find]) => find(history).map((finding) => ({ check: name, ...finding })))
    .sort((a, b) => a.atMs - b.atMs);
}
