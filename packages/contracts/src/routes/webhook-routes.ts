import { PageQuery, pageOf } from '../common.ts';
import { CreateWebhook, Delivery, IssuedWebhook, Webhooks, WebhooksQuery } from '../webhooks.ts';
import { del, get, ORG, post } from './route.ts';

const create = { body: CreateWebhook, answer: IssuedWebhook, status: 201 } as const;
const listDeliveries = { query: PageQuery, answer: pageOf(Delivery) } as const;

export const webhookRoutes = {
  createOrgWebhook: post(`${ORG}/webhooks`, 'write', {
    ...create,
    needsWhole: 'org',
    summary: "Send an organisation's events to a URL",
  }),
  listOrgWebhooks: get(`${ORG}/webhooks`, 'read', {
    answer: Webhooks,
    needsWhole: 'org',
    summary: "List an organisation's webhooks",
  }),
  deleteOrgWebhook: del(`${ORG}/webhooks/:webhook`, 'write', {
    needsWhole: 'org',
    summary: "Delete an organisation's webhook",
  }),
  testOrgWebhook: post(`${ORG}/webhooks/:webhook/test`, 'write', {
    answer: Delivery,
    needsWhole: 'org',
    summary: "Send a test message to an organisation's webhook, and tell how that went",
  }),
  listOrgDeliveries: get(`${ORG}/webhooks/:webhook/deliveries`, 'read', {
    ...listDeliveries,
    needsWhole: 'org',
    summary: "List the recent messages to an organisation's webhook, newest first",
  }),
  createWebhook: post('/v1/webhooks', 'operator', {
    ...create,
    summary: "Send the nodes' and every organisation's events to a URL",
  }),
  listWebhooks: get('/v1/webhooks', 'fleet', {
    answer: Webhooks,
    query: WebhooksQuery,
    summary: "List the operator's webhooks",
  }),
  deleteWebhook: del('/v1/webhooks/:webhook', 'operator', {
    summary: "Delete an operator's webhook",
  }),
  testWebhook: post('/v1/webhooks/:webhook/test', 'operator', {
    answer: Delivery,
    summary: "Send a test message to an operator's webhook, and tell how that went",
  }),
  listDeliveries: get('/v1/webhooks/:webhook/deliveries', 'fleet', {
    ...listDeliveries,
    summary: "List the recent messages to an operator's webhook, newest first",
  }),
};
