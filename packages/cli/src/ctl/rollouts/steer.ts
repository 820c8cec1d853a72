import { LIMITS, printable, type Rollout } from '@tidemark/contracts';
import { EXIT, type ExitCode } from '../../exit.ts';
import { connectToChange, connectToZone, type OrgConnection } from '../connection.ts';
import { type Context, DEFAULT } from '../context.ts';
import { parseChangeSettings, parseDuration, parseWaitFlags } from '../values.ts';
import { reportVerification } from '../verify/report.ts';
import { verifyZone } from '../verify/verify.ts';
import { describeState } from './describe.ts';
import { followRollout, timeForPlanMs } from './follow.ts';
import { findRollout } from './read.ts';

type Steer = (context: Context, zone: string, id?: string) => Promise<ExitCode>;

function follow(
  { flags, output }: Context,
  connection: OrgConnection,
  rollout: Rollout,
  givenMs: number | undefined,
): Promise<ExitCode> {
  const timeoutMs = givenMs ?? timeForPlanMs(rollout);
  return followRollout(
    connection,
    rollout,
    { timeoutMs, ...parseWaitFlags(flags), all: flags.all },
    output,
  );
}

export async function waitForRollout(
  context: Context,
  zone: string,
  id?: string,
): Promise<ExitCode> {
  const { timeout } = context.flags;
  const timeoutMs = timeout === undefined ? undefined : parseDuration('--timeout', timeout);
  const connection = await connectToZone(context.flags, zone);
  return follow(context, connection, await findRollout(connection, zone, id), timeoutMs);
}

export function steerRollout(action: 'pause' | 'resume' | 'promote' | 'abort'): Steer {
  return async (context, zone, id) => {
    const { flags, output } = context;
    const { reason, wait } = parseChangeSettings(flags);
    const connection = await connectToChange(flags, zone);
    const { client, org } = connection;
    const found = await findRollout(connection, zone, id);
    const params = { org, zone: found.zone_id, rollout: found.id };
    const rollout = await client.call(`${action}Rollout`, { params, body: { reason } });

    if (wait === null) {
      const resumed =
        found.state === 'paused' ? 'Resumed.' : `It is not paused. ${describeState(rollout)}`;
      output.result(rollout, () =>
        printable(action === 'resume' ? resumed : describeState(rollout)),
      );
      return action === 'promote' && rollout.state === 'aborted' ? EXIT.aborted : EXIT.done;
    }
    const exitCode = await follow(
      context,
      connection,
      rollout,
      flags.wait === DEFAULT ? undefined : wait.timeoutMs,
    );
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
