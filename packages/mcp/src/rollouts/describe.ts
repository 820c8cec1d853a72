import {
  describeCheck,
  describeEmptyWave,
  describePlace,
  describePlan,
  describeStanding,
  gatesOf,
} from '@tidemark/client';
import { count, type Gate, LIMITS, listSome, quote, type RolloutWave } from '@tidemark/contracts';
import { describeAuthor } from '../words.ts';
import type { RolloutBrief, RolloutReport } from './report.ts';

export function describeRollout(report: RolloutReport): string[] {
  const plan = describePlan(report, (durationMs) => `${durationMs / 1000} s`);
  return [
    `Rollout ${report.id} of ${report.zone} is ${describeStanding(report)}. ${describeOutlook(report)}`,
    ...(report.why === null ? [] : [`Why: ${quote(report.why)}`]),
    `Started ${report.created_at} ${describeAuthor(report)}. It changes:`,
    ...report.changes.map((change) => `- ${change}`),
    `Plan: ${plan}. Checks:`,
    ...report.checks.map((check) => `- ${describeCheck(check, quote)}`),
    ...report.waves.flatMap((wave, place) => describeWave(report, wave, place + 1)),
  ];
}

export function describeBrief(brief: RolloutBrief): string {
  const why = brief.why === null ? '' : `; why: ${quote(brief.why)}`;
  return `- ${brief.id}: ${describeStanding(brief)}; started ${brief.created_at} ${describeAuthor(brief)}${why}`;
}

function describeOutlook(report: RolloutReport): string {
  const { state, bake_left_seconds: leftSeconds } = report;
  if (state === 'completed') {
    return `To learn whether every node has it, call zone_propagation with change_id "${report.change_id}".`;
  }
  if (state === 'aborted') return describeWithdrawal(report);
  const bake = leftSeconds === null ? '' : `, with ${leftSeconds} s left to bake`;
  return `It is ${describePlace(report)}${bake}. Its change is not a version yet, so do not call it live.`;
}

function describeWithdrawal(report: RolloutReport): string {
  const { withdrawing_from: names, withdrawing_count: total } = report;
  if (report.withdrawn) return 'It made no version, and no node of the fleet serves its trial.';
  if (total === 0) return 'Some nodes may still serve its change.';
  const atLeast = total === LIMITS.namedNodes ? 'at least ' : '';
  return `Its change may still be served by ${atLeast}${count(total, 'node')}: ${listSome(names, Infinity, total)}.`;
}

function describeWave(report: RolloutReport, wave: RolloutWave, number: number): string[] {
  const { node_count: total } = wave;
  const title = `Wave ${number} (${wave.size})`;
  if (total === 0) return [`${title}: ${describeEmptyWave(report, number)}`];
  return [
    `${title}: ${wave.confirmed} of ${total} confirmed. Nodes: ${listSome(wave.nodes, Infinity, total)}`,
    ...gatesOf(wave).map((gate) => `- ${gate.name}: ${describeGate(gate, report)}`),
  ];
}

function describeGate({ result, detail }: Gate, { ended_at }: RolloutReport): string {
  if (result === 'skipped') return `skipped, which is not a pass: ${quote(detail)}`;
  const isUndecided = result === 'pending' && ended_at !== null;
  return `${isUndecided ? 'undecided when the rollout ended' : result}: ${quote(detail)}`;
}
