import { routes } from '@tidemark/contracts';
import type { Caller } from '@tidemark/runtime';
import { findOrg } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { findZone } from '../zones/zone-store.ts';
import { type PolicyHolder, readPolicy, setPolicy } from './policy.ts';

interface PolicyCall {
  caller: Caller;
  params: { org: string; zone?: string };
}

export function addPolicyRoutes({ api, database }: Parts): void {
  async function holderOf({ caller, params }: PolicyCall): Promise<PolicyHolder> {
    const org = await findOrg(database, caller, params.org);
    if (params.zone === undefined) return { table: 'orgs', id: org.id, orgId: org.id };
    const zone = await findZone(database, org, params.zone);
    return { table: 'zones', id: zone.id, orgId: org.id };
  }

  for (const route of [routes.getOrgRolloutPolicy, routes.getZoneRolloutPolicy]) {
    api.route(route, async (call) => readPolicy(database, await holderOf(call)));
  }
  for (const route of [routes.setOrgRolloutPolicy, routes.setZoneRolloutPolicy]) {
    api.route(route, async (call) =>
      setPolicy(database, await holderOf(call), call.body.require_rollouts),
    );
  }
}
