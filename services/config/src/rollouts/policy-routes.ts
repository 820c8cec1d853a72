import { routes, shortName } from '@tidemark/contracts';
import type { Caller } from '@tidemark/runtime';
import { findOrg } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { findZone } from '../zones/zone-store.ts';
import { type NamedHolder, readPolicy, setPolicy } from './policy.ts';

interface PolicyCall {
  caller: Caller;
  params: { org: string; zone?: string };
}

export function addPolicyRoutes({ api, database, log }: Parts): void {
  async function holderOf({ caller, params: { org, zone } }: PolicyCall): Promise<NamedHolder> {
    if (zone === undefined) {
      const { id, name } = await findOrg(database, caller, org);
      return { table: 'orgs', id, name, orgId: id };
    }
    const { id, name, org_id } = await findZone(database, { caller, params: { org, zone } });
    return { table: 'zones', id, name: shortName(name), orgId: org_id };
  }

  api.route([routes.getOrgRolloutPolicy, routes.getZoneRolloutPolicy], async (call) =>
    readPolicy(database, await holderOf(call)),
  );
  api.route([routes.setOrgRolloutPolicy, routes.setZoneRolloutPolicy], async (call) => {
    const holder = await holderOf(call);
    return log.write(call.caller, (transaction) =>
      setPolicy(transaction, holder, call.body.require_rollouts),
    );
  });
}
