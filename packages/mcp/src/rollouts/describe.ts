import {
  type Check,
  count,
  type Gate,
  LIMITS,
  listSome,
  quote,
  type RolloutWave,
} from '@tidemark/contracts';
import { describeAuthor } from '../words.ts';
import type { RolloutBrief, RolloutReport } from './report.ts';

const GATES = ['applied', 'checks', 'traffic'] as const;

export function describeRollout(report: RolloutReport): string[] {
  const sizes = report.waves.map(({ size }) => size).join(', ');
  const approval = report.manual ? ' and then paused for approval' : '';
  return [
    `Rollout ${report.id} of ${report.zone} is ${describeState(report)}. ${describeOutlook(report)}`,
    ...(report.why === null ? [] : [`Why: ${quote(report.why)}`]),
    `Started ${report.created_at} ${describeAuthor(report)}. It changes:`,
    ...report.changes.map((change) => `- ${change}`),
    `Plan: waves of ${sizes}, each watched for ${report.bake_seconds} s${approval}. Checks:`,
    ...report.checks.map(describeCheck),
    ...report.waves.flatMap((wave, place) => describeWave(report, wave, place + 1)),
  ];
}

export function describeBrief(brief: RolloutBrief): string {
  const why = brief.why === null ? '' : `; why: ${quote(brief.why)}`;
  return `- ${brief.id}: ${describeState(brief)}; started ${brief.created_at} ${describeAuthor(brief)}${why}`;
}

function describeState({ state, version, withdrawn }: RolloutBrief): string {
  if (state === 'completed') return `completed as version ${version}`;
  if (state === 'aborted')
    return withdrawn ? 'aborted and withdrawn' : 'aborted but not withdrawn yet';
  return state;
}

function describeOutlook(report: RolloutReport): string {
  const { state, wave, waves, bake_left_seconds: leftSeconds } = report;
  if (state === 'completed') {
    return `To learn whether every node has it, call zone_propagation with change_id "${report.change_id}".`;
  }
  if (state === 'aborted') return describeWithdrawal(report);
  const place = wave === 0 ? 'before its first wave' : `in wave ${wave} of ${waves.length}`;
  const bake = leftSeconds === null ? '' : `, with ${leftSeconds} s left to bake`;
  return `It is ${place}${bake}. Its change is not a version yet, so do not call it live.`;
}

function describeWithdrawal(report: RolloutReport): string {
  const { withdrawing_from: names, withdrawing_count: total } = report;
  if (report.withdrawn) return 'It made no version, and no node of the fleet serves its trial.';
  if (total === 0) return 'Some nodes may still serve its change.';
  const atLeast = total === LIMITS.namedNodes ? 'at least ' : '';
  return `Its change may still be served by ${atLeast}${count(total, 'node')}: ${listSome(names, Infinity, total)}.`;
}

function describeCheck({ host, path, status, compare }: Check): string {
  const expected = compare ? 'do no worse than before' : `give ${status ?? 'a status below 400'}`;
  return `- GET ${quote(host + path)} must ${expected}`;
}

function describeWave(report: RolloutReport, wave: RolloutWave, number: number): string[] {
  const { gates, node_count: total } = wave;
  const title = `Wave ${number} (${wave.size})`;
  if (total === 0) {
    // A completed rollout has a `why` only if it was promoted.
    const wasCovered =
      number < report.wave || (report.state === 'completed' && report.why === null);
    return [
      `${title}: ${wasCovered ? 'not needed, since earlier waves had enough nodes' : 'not reached'}`,
    ];
  }
  return [
    `${title}: ${wave.confirmed} of ${total} confirmed. Nodes: ${listSome(wave.nodes, Infinity, total)}`,
    ...(gates ? GATES.map((name) => `- ${name}: ${describeGate(gates[name], report)}`) : []),
  ];
}

function describeGate({ result, detail }: Gate, { ended_at }: RolloutReport): string {
  if (result === 'skipped') return `skipped, which is not a pass: ${quote(detail)}`;
  const isUndecided = result === 'pending' && ended_at !== null;
  return `${isUndecided ? 'undecided when the rollout ended' : result}: ${quote(detail)}`;
}
