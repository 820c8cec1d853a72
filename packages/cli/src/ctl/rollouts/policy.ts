import type { RolloutPolicy } from '@tidemark/contracts';
import { connectToChange, connectToOrg, connectToZone, type OrgConnection } from '../connection.ts';
import type { Context } from '../context.ts';

function exchangePolicy(
  { client, org }: OrgConnection,
  zone: string | undefined,
  require_rollouts: boolean | undefined,
): Promise<RolloutPolicy> {
  if (require_rollouts === undefined) {
    return zone === undefined
      ? client.call('getOrgRolloutPolicy', { params: { org } })
      : client.call('getZoneRolloutPolicy', { params: { org, zone } });
  }
  const body = { require_rollouts };
  return zone === undefined
    ? client.call('setOrgRolloutPolicy', { params: { org }, body })
    : client.call('setZoneRolloutPolicy', { params: { org, zone }, body });
}

export async function rolloutPolicy({ flags, output }: Context, zone?: string): Promise<void> {
  const connect = flags.require === undefined ? connectToZone : connectToChange;
  const connection = await (zone === undefined ? connectToOrg(flags) : connect(flags, zone));
  const policy = await exchangePolicy(connection, zone, flags.require);
  const subject = zone ?? 'The organisation';
  const verb = policy.in_force ? 'requires' : 'does not require';
  const cause =
    policy.in_force && !policy.require_rollouts ? ', because its organisation does' : '';
  output.done(policy, `${subject} ${verb} a rollout for changes of settings${cause}.`);
}
