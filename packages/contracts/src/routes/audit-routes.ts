import { AuditEntry, AuditQuery } from '../audit.ts';
import { pageOf } from '../common.ts';
import { get, ORG } from './route.ts';

const list = { query: AuditQuery, answer: pageOf(AuditEntry) } as const;

export const auditRoutes = {
  listAudit: get('/v1/audit', 'fleet', {
    ...list,
    summary: 'List every change of anything, newest first',
  }),
  listOrgAudit: get(`${ORG}/audit`, 'read', {
    ...list,
    summary: 'List the changes that concern an organisation, newest first',
  }),
};
