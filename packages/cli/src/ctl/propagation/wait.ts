import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { connectToZone, type OrgConnection } from '../connection.ts';
import type { Context, Flags } from '../context.ts';
import { parseDuration, parseVersionFlag, parseWaitFlags } from '../values.ts';
import { deadlineSignal } from './deadline.ts';
import { waitAndVerify } from './follow-wait.ts';

const LOOKUP_ATTEMPT_MS = 5000;

export async function waitForZone({ flags, output }: Context, zone: string): Promise<ExitCode> {
  const waitFlags = parseWaitFlags(flags);
  const version = parseVersionFlag(flags);
  const totalMs = parseDuration('--timeout', flags.timeout ?? '');

  const startedAt = performance.now();
  const { client, org } = await connectWithin(flags, zone, totalMs);
  const spentMs = performance.now() - startedAt;

  const target = { org, zone, version, changeId: flags.changeId };
  const settings = { timeoutMs: totalMs, spentMs, ...waitFlags };
  return waitAndVerify(client, { ...target, ...settings }, output);
}

/** Looking up the organisation is part of the wait, so it also retries during a restart. */
async function connectWithin(
  flags: Flags,
  zone: string,
  timeoutMs: number,
): Promise<OrgConnection> {
  const signal = deadlineSignal(timeoutMs);
  const attempt = signal && { signal, retries: Infinity, timeoutMs: LOOKUP_ATTEMPT_MS };
  try {
    return await connectToZone(flags, zone, attempt);
  } catch (error) {
    if (!signal || error !== signal.reason) throw error;
    const server = process.env.TIDEMARK_URL || 'the local `tidemark up`';
    throw new CommandError(`Time ran out with no usable answer from ${server}.`, EXIT.timeout);
  }
}
