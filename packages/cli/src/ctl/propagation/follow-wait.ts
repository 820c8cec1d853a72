import {
  describeCaches,
  isUndone,
  nodesBehind,
  nodesDrained,
  type TidemarkClient,
  TidemarkError,
  type WaitOptions,
  type WaitResult,
} from '@tidemark/client';
import { type Propagation, printable } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { count, formatDuration, formatPools, listNames, MOST_ROWS } from '../terminal/format.ts';
import { Output } from '../terminal/output.ts';
import { reportVerification } from '../verify/report.ts';
import { verifyZone } from '../verify/verify.ts';
import { caveatsOf, describeOverwrite, formatNodesBehind, whyUndone } from './describe.ts';
import { nodesConfirmed, type ProgressOptions, WaitProgress } from './wait-progress.ts';

export interface FollowOptions
  extends Omit<WaitOptions, 'onProgress' | 'onOutage'>,
    ProgressOptions {
  /** How much of `timeoutMs` the caller has already used. */
  spentMs?: number;
  verify?: boolean;
}

const EXIT_BY_OUTCOME = {
  done: EXIT.done,
  superseded: EXIT.conflict,
  deleted: EXIT.conflict,
  timeout: EXIT.timeout,
  no_nodes: EXIT.timeout,
  rejected: EXIT.timeout,
} as const;

export function exitCodeOf({ outcome }: Pick<WaitResult, 'outcome'>): ExitCode {
  return EXIT_BY_OUTCOME[outcome];
}

function waitDocument(result: WaitResult): object {
  const error = result.outcome === 'timeout' ? result.error : null;
  return {
    outcome: result.outcome,
    propagation: result.answer,
    overwritten_by: ('overwrittenBy' in result && result.overwrittenBy) || null,
    error: error?.detail ?? null,
  };
}

/** The change was saved, so "not found" means that the zone has been removed since. */
export function isZoneGone(error: unknown): error is TidemarkError {
  return error instanceof TidemarkError && error.code === 'not_found';
}

/** Waits for a version, printing each node as it confirms and then how the wait ended. */
export async function followWait(
  client: TidemarkClient,
  options: FollowOptions,
  output: Output = new Output(),
): Promise<WaitResult> {
  const progress = new WaitProgress(output, options);
  const leftMs = Math.max(1, options.timeoutMs - (options.spentMs ?? 0));
  const result = await client
    .waitForPropagation({
      ...options,
      timeoutMs: Math.min(options.timeoutMs, leftMs),
      onProgress: (answer) => progress.update(answer),
      onOutage: (error) => progress.outage(error),
    })
    .catch((error: unknown) => {
      if (!options.changeId || !isZoneGone(error)) throw error;
      const message = `${error.detail} A restore may have taken it away; a deleted zone is found by its id.`;
      throw new CommandError(message, EXIT.conflict);
    })
    .finally(() => output.clearLive());

  const { answer } = result;
  if (answer !== null && options.ignoreOffline) output.print(leftOut(answer, options.all));
  if (answer !== null) output.print(caveatsOf(answer, options.all));
  if (result.outcome === 'done') {
    output.print(output.colors.green(success(result.answer, progress.elapsedMs)));
    if (result.overwrittenBy) {
      const note = printable(describeOverwrite(result.overwrittenBy));
      output.print(`${output.colors.yellow('Note:')} ${note}.`);
    }
    output.print(describeCaches(result.answer) ?? []);
    return result;
  }

  output.warn(output.colors.red(printable(failure(result, options.timeoutMs))));
  if (answer !== null && answer.version <= answer.desired_version && result.outcome !== 'deleted') {
    const behind = nodesBehind(answer, options.ignoreOffline);
    output.warn(formatNodesBehind(output.colors, behind, options.all ? Infinity : MOST_ROWS));
  }
  return result;
}

/** The whole of a command's wait: it also fills in the JSON document, and verifies if asked to. */
export async function waitAndVerify(
  client: TidemarkClient,
  options: FollowOptions,
  output: Output,
): Promise<ExitCode> {
  const result = await followWait(client, options, output);
  output.addToDocument({ wait: waitDocument(result) });
  if (result.outcome !== 'done' || !options.verify) return exitCodeOf(result);
  const { zone_id: zone, version } = result.answer;
  const verification = await verifyZone(client, { ...options, zone, version });
  output.addToDocument({ verify: verification });
  return reportVerification(output, verification, options.all);
}

export function nodesLeftOut(answer: Propagation): string[] {
  return nodesBehind(answer)
    .filter((node) => node.silent)
    .map((node) => node.name);
}

function leftOut(answer: Propagation, all?: boolean): string[] {
  const names = nodesLeftOut(answer);
  if (names.length === 0) return [];
  return [`Left out ${count(names.length, 'offline node')}: ${printable(listNames(names, all))}`];
}

function success(answer: Propagation, elapsedMs: number): string {
  const subject = `Version ${answer.version} of ${printable(answer.zone)} is propagated`;
  const waited = `waited ${formatDuration(elapsedMs)}`;
  if (answer.pools.length === 0) return `${subject}: the zone is withdrawn (${waited}).`;
  const drained = nodesDrained(answer).filter(({ status }) => status !== 'retiring');
  const confirmed = nodesConfirmed(answer).filter((node) => !drained.includes(node));
  const nodes = `${confirmed.length} of ${count(answer.summary.serving - drained.length, 'node')}`;
  return `${subject}: ${nodes} confirmed (${waited}).`;
}

function failure(result: WaitResult, timeoutMs: number): string {
  const timedOut = `Time ran out after ${formatDuration(timeoutMs)}`;
  const outage = result.outcome === 'timeout' ? result.error : null;
  const { answer } = result;
  if (answer === null) return `${timedOut} with no answer. ${outage?.detail ?? ''}`;

  const subject = `version ${answer.version} of ${answer.zone}`;
  switch (result.outcome) {
    case 'deleted':
      return `${answer.zone} was deleted before version ${answer.version} was propagated.`;
    case 'superseded':
      if (isUndone(answer)) {
        return `Version ${answer.version} of ${answer.zone} is not propagated: ${whyUndone(answer)}.`;
      }
      if (result.overwrittenBy) {
        return `A node rejected ${subject}, and then ${describeOverwrite(result.overwrittenBy)}.`;
      }
      return `${answer.zone} changed again, to version ${answer.desired_version}, before the nodes that version ${answer.version} retired had left.`;
    case 'no_nodes':
      return `No node can serve ${subject}: there is none in its pools, ${formatPools(answer.pools)}.`;
    case 'rejected':
      return `${count(result.rejectedBy.length, 'node')} rejected ${subject}. Still behind:`;
    default:
      if (outage) return `${timedOut} with the server away. ${outage.detail}. Last seen behind:`;
      return `${timedOut}: ${subject} ${whatIsMissing(answer)}`;
  }
}

function whatIsMissing(answer: Propagation): string {
  if (answer.version > answer.desired_version) {
    return `does not exist yet; the latest is ${answer.desired_version}.`;
  }
  if (answer.propagated) return 'is propagated, but nodes that it retired have not left:';
  const { serving, offline } = answer.summary;
  if (nodesBehind(answer).length === 0 && answer.summary.drained > 0) {
    return 'is not propagated; every node is drained, and one must confirm.';
  }
  if (serving > 0 && offline === serving) return 'is not propagated; every node is offline.';
  return 'is not propagated. Still behind:';
}
