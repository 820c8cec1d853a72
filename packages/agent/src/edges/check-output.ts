import { NO_ANSWER } from '@tidemark/core';
import type { CommandResult } from '../system/commands.ts';
import type { CheckAnswer } from './driver.ts';

/** A bare number could be anything that the command prints. curl prints 000 for no answer. */
const STATUS_LINE = /^tidemark-check: ([2-5]\d\d|000)\s*$/m;

/** A `verify` command that knows nothing of checks exits 0 all the same, so it must print the status. */
export function readCheckAnswer(result: CommandResult): CheckAnswer | null {
  if (!result.ok)
    return { status: NO_ANSWER, error: result.reason.replace(STATUS_LINE, '').trim() };
  const [, status] = STATUS_LINE.exec(result.output ?? '') ?? [];
  return status === undefined ? null : { status: Number(status) };
}
