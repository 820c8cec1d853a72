import {
  nodesBehind,
  type TidemarkClient,
  TidemarkError,
  type WaitOptions,
  type WaitResult,
} from '@tidemark/client';
import { count } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { formatDuration, MOST_ROWS } from '../terminal/format.ts';
import type { Output } from '../terminal/output.ts';
import type { WaitSettings } from '../values.ts';
import { reportVerification } from '../verify/report.ts';
import { verifyZone } from '../verify/verify.ts';
import { caveatsOf, formatNodesBehind } from './describe.ts';
import { waitProgress } from './wait-progress.ts';

interface FollowOptions extends Omit<WaitOptions, 'onProgress' | 'onOutage'>, WaitSettings {
  /** How much of `timeoutMs` the caller has already used. */
  spentMs?: number;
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

/** The change was saved, so "not found" means that the zone has been removed since. */
export function isZoneGone(error: unknown): error is TidemarkError {
  return error instanceof TidemarkError && error.code === 'not_found';
}

/** Passes each answer to `progress`, and says once when the server goes away and when it is back. */
export function progressHandlers<Answer>(
  output: Output,
  progress: (answer: Answer) => void,
): { onProgress(answer: Answer): void; onOutage(error: TidemarkError): void } {
  let isAway = false;
  return {
    onProgress(answer) {
      if (isAway) output.warn('The server is back.');
      isAway = false;
      progress(answer);
    },
    onOutage(error) {
      if (!isAway) output.warnSentence(`${error.detail}; trying again.`);
      isAway = true;
    },
  };
}

/**
 * The whole of a command's wait. It prints each node as it confirms and then how the wait ended,
 * fills in the JSON document, and verifies if asked to.
 */
export async function waitAndVerify(
  client: TidemarkClient,
  options: FollowOptions,
  output: Output,
): Promise<ExitCode> {
  const startedAt = performance.now();
  const leftMs = Math.max(1, options.timeoutMs - (options.spentMs ?? 0));
  const result = await client
    .waitForPropagation({
      ...options,
      timeoutMs: Math.min(options.timeoutMs, leftMs),
      ...progressHandlers(output, waitProgress(output, options)),
    })
    .catch((error: unknown) => {
      if (!options.changeId || !isZoneGone(error)) throw error;
      const message = `${error.detail} A restore, or a move to another organisation, may have taken it away; a deleted zone is found by its id.`;
      throw new CommandError(message, EXIT.conflict);
    })
    .finally(() => output.clearLive());

  const { outcome, answer } = result;
  if (outcome === 'done') {
    const waited = ` (waited ${formatDuration(performance.now() - startedAt)}).`;
    output.printSentence(answer.message.replace(/\.$/, waited), 'green');
  } else {
    const words = [whyStopped(result, options.timeoutMs), answer?.message].filter(Boolean);
    output.warnSentence(words.join(' '), 'red');
  }
  if (answer) {
    const mostRows = options.all ? Infinity : MOST_ROWS;
    output.warn(formatNodesBehind(output.colors, nodesBehind(answer), mostRows));
    output.print(caveatsOf(answer));
  }
  const error = outcome === 'timeout' ? (result.error?.detail ?? null) : null;
  const overwritten_by = answer?.overwritten_by ?? null;
  output.addToDocument({ wait: { outcome, propagation: answer, overwritten_by, error } });

  if (outcome !== 'done' || !options.verify) return exitCodeOf(result);
  const { zone_id: zone, version } = answer;
  const verification = await verifyZone(client, { ...options, zone, version });
  output.addToDocument({ verify: verification });
  return reportVerification(output, verification, options.all);
}

/** Null if the verdict itself ended the wait. */
function whyStopped(result: WaitResult, timeoutMs: number): string | null {
  if (result.outcome === 'rejected')
    return `${count(result.rejectedBy.length, 'node')} rejected it.`;
  if (result.outcome !== 'timeout') return null;
  const timedOut = `Time ran out after ${formatDuration(timeoutMs)}`;
  if (result.answer === null) return `${timedOut} with no answer. ${result.error?.detail ?? ''}`;
  return result.error
    ? `${timedOut} with the server away. ${result.error.detail}. Last seen:`
    : `${timedOut}.`;
}
