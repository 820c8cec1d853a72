import { routes } from '@tidemark/contracts';
import { scopeOf } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { listAudit } from './store.ts';

export function addAuditRoutes({ api, database }: Parts): void {
  for (const route of [routes.listAudit, routes.listOrgAudit]) {
    api.route(route, async (call) =>
      listAudit(database, await scopeOf(database, call), call.query),
    );
  }
}
