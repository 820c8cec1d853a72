import { routes } from '@tidemark/contracts';
import { scopeOf } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { listAudit } from './store.ts';

export function addAuditRoutes({ api, database }: Parts): void {
  api.route([routes.listAudit, routes.listOrgAudit], async (call) =>
    listAudit(database, await scopeOf(database, call), call.query),
  );
}
