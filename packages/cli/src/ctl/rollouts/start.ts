import { describePlan } from '@tidemark/client';
import type { Rollout } from '@tidemark/contracts';
import { EXIT, type ExitCode } from '../../exit.ts';
import type { Context } from '../context.ts';
import { type IfMatch, makeChange, type ZoneChange } from '../zones/change.ts';
import { followRollout, forRollout } from './follow.ts';
import type { RolloutBody } from './plan.ts';

/** Starts a change as a rollout, and follows it if asked to. */
export async function runRollout(
  context: Context,
  zone: string,
  given: RolloutBody,
  ifMatch?: IfMatch,
): Promise<ExitCode> {
  const { flags, output } = context;
  const change: ZoneChange<Rollout> = {
    zone,
    kind: 'rollout',
    send: (client, request, reason) =>
      client.call('startRollout', {
        ...request,
        ifMatch: ifMatch ?? request.ifMatch,
        body: { ...given, reason },
      }),
  };
  const { connection, result, wait } = await makeChange(context, change, {
    question: (preview) => `Roll this out to ${preview.zone} in ${describePlan(preview)}?`,
    verdict: (answer) =>
      flags.dryRun
        ? `Dry run: this would go out in ${describePlan(answer)}.`
        : `Rolling out to ${answer.zone} in ${describePlan(answer)}.`,
  });
  if (wait) return followRollout(connection, result, forRollout(flags, wait), output);
  if (!flags.dryRun)
    output.printSentence(`Follow it with: tidemark ctl rollouts wait ${result.zone} ${result.id}`);
  return EXIT.done;
}
