import { AuditEntry, AuditQuery } from '../audit.ts';
import { pageOf } from '../common.ts';
import { ORG, type Route } from './route.ts';

const list = { method: 'GET', query: AuditQuery, answer: pageOf(AuditEntry) } as const;

export const auditRoutes = {
  listAudit: {
    ...list,
    path: '/v1/audit',
    summary: 'List every change of anything, newest first',
    access: 'operator',
  },
  listOrgAudit: {
    ...list,
    path: `${ORG}/audit`,
    summary: 'List the changes that concern an organisation, newest first',
    access: 'read',
  },
} as const satisfies Record<string, Route>;
