import { LIMITS } from '@tidemark/contracts';
import { EXIT, type ExitCode } from '../../exit.ts';
import { connectToChange, connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { parseChangeSettings, parseDuration, parseWaitFlags } from '../values.ts';
import { reportVerification } from '../verify/report.ts';
import { verifyZone } from '../verify/verify.ts';
import { describeState } from './describe.ts';
import { followRollout, forRollout } from './follow.ts';
import { findRollout } from './read.ts';

type Steer = (context: Context, zone: string, id?: string) => Promise<ExitCode>;

export async function waitForRollout(
  { flags, output }: Context,
  zone: string,
  id?: string,
): Promise<ExitCode> {
  const { timeout } = flags;
  const timeoutMs = timeout === undefined ? undefined : parseDuration('--timeout', timeout);
  const wait = { ...parseWaitFlags(flags), timeoutMs };
  const connection = await connectToZone(flags, zone);
  return followRollout(connection, await findRollout(connection, zone, id), wait, output);
}

export function steerRollout(action: 'pause' | 'resume' | 'promote' | 'abort'): Steer {
  return async ({ flags, output }, zone, id) => {
    const { reason, wait } = parseChangeSettings(flags);
    const connection = await connectToChange(flags, zone);
    const { client, org } = connection;
    const found = await findRollout(connection, zone, id);
    const params = { org, zone: found.zone_id, rollout: found.id };
    const rollout = await client.call(`${action}Rollout`, { params, body: { reason } });

    if (wait === null) {
      const resumed =
        found.state === 'paused' ? 'Resumed.' : `It is not paused. ${describeState(rollout)}`;
      output.done(rollout, action === 'resume' ? resumed : describeState(rollout));
      return action === 'promote' && rollout.state === 'aborted' ? EXIT.aborted : EXIT.done;
    }
    const exitCode = await followRollout(connection, rollout, forRollout(flags, wait), output);
    // Here a withdrawal is what was asked for.
    if (action !== 'abort' || exitCode !== EXIT.aborted) return exitCode;
    if (!wait.verify) return EXIT.done;
    const { records } = rollout.diff;
    const asked = records
      .slice(0, LIMITS.questionsPerLookup)
      .map(({ name, type }) => ({ name, type }));
    const verification = await verifyZone(client, { ...params, ...wait, records: asked });
    output.addToDocument({ verify: verification });
    return reportVerification(output, verification, flags.all);
  };
}
