import { PageQuery, pageOf } from '../common.ts';
import { CreateWebhook, Delivery, IssuedWebhook, Webhooks } from '../webhooks.ts';
import { ORG, type Route } from './route.ts';

const create = { method: 'POST', body: CreateWebhook, answer: IssuedWebhook, status: 201 } as const;
const list = { method: 'GET', answer: Webhooks } as const;
const test = { method: 'POST', answer: Delivery } as const;
const listDeliveries = { method: 'GET', query: PageQuery, answer: pageOf(Delivery) } as const;
const readsOrg = { access: 'read', needsWhole: 'org' } as const;
const writesOrg = { access: 'write', needsWhole: 'org' } as const;

export const webhookRoutes = {
  createOrgWebhook: {
    ...create,
    ...writesOrg,
    path: `${ORG}/webhooks`,
    summary: "Send an organisation's events to a URL",
  },
  listOrgWebhooks: {
    ...list,
    ...readsOrg,
    path: `${ORG}/webhooks`,
    summary: "List an organisation's webhooks",
  },
  deleteOrgWebhook: {
    ...writesOrg,
    method: 'DELETE',
    path: `${ORG}/webhooks/:webhook`,
    summary: "Delete an organisation's webhook",
  },
  testOrgWebhook: {
    ...test,
    ...writesOrg,
    path: `${ORG}/webhooks/:webhook/test`,
    summary: "Send a test message to an organisation's webhook, and tell how that went",
  },
  listOrgDeliveries: {
    ...listDeliveries,
    ...readsOrg,
    path: `${ORG}/webhooks/:webhook/deliveries`,
    summary: "List the recent messages to an organisation's webhook, newest first",
  },
  createWebhook: {
    ...create,
    access: 'operator',
    path: '/v1/webhooks',
    summary: "Send the nodes' and every organisation's events to a URL",
  },
  listWebhooks: {
    ...list,
    access: 'operator',
    path: '/v1/webhooks',
    summary: "List the operator's webhooks",
  },
  deleteWebhook: {
    method: 'DELETE',
    access: 'operator',
    path: '/v1/webhooks/:webhook',
    summary: "Delete an operator's webhook",
  },
  testWebhook: {
    ...test,
    access: 'operator',
    path: '/v1/webhooks/:webhook/test',
    summary: "Send a test message to an operator's webhook, and tell how that went",
  },
  listDeliveries: {
    ...listDeliveries,
    access: 'operator',
    path: '/v1/webhooks/:webhook/deliveries',
    summary: "List the recent messages to an operator's webhook, newest first",
  },
} as const satisfies Record<string, Route>;
