import * as z from 'zod';
import { Id, QueryBoolean, storableText, Timestamp } from './common.ts';

export const ORG_WEBHOOK_EVENTS = [
  'zone.propagated',
  'zone.stuck',
  'zone.recovered',
  'rollout.paused',
  'rollout.aborted',
  'rollout.completed',
  'certificate.failing',
] as const;
const NODE_EVENTS = ['node.offline', 'node.online', 'node.lagging', 'node.recovered'] as const;

export const WebhookEvent = z.enum([...ORG_WEBHOOK_EVENTS, ...NODE_EVENTS]);
export type WebhookEvent = z.output<typeof WebhookEvent>;

export const WebhookFormat = z.enum(['json', 'slack']);
export type WebhookFormat = z.output<typeof WebhookFormat>;

export const CreateWebhook = z.strictObject({
  url: storableText(2000).pipe(
    z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }),
  ),
  events: z.array(WebhookEvent).min(1).optional().describe('Default: all that its owner can have'),
  format: WebhookFormat.default('json'),
});
export type CreateWebhook = z.output<typeof CreateWebhook>;

export const Webhook = z.object({
  id: Id,
  org_id: Id.nullable().describe("Null for the operator's, which hears of every organisation"),
  org: z.string().nullish().describe("Only in a list: its organisation's name"),
  origin: z.string().describe("The URL's scheme, host and port. The rest may be a secret"),
  events: z.array(z.string()),
  format: WebhookFormat,
  created_at: Timestamp,
  disabled_at: Timestamp.nullable().describe(
    'Its receiver answered 410. A test that succeeds ends this',
  ),
});
export type Webhook = z.output<typeof Webhook>;

export const WebhooksQuery = z.strictObject({
  all_orgs: QueryBoolean.default(false).describe("Also every organisation's"),
});
export const Webhooks = z.object({ items: z.array(Webhook) });

export const IssuedWebhook = Webhook.extend({
  secret: z.string().describe('The key of its signatures. It is shown only this once'),
});
export type IssuedWebhook = z.output<typeof IssuedWebhook>;

export const Delivery = z.object({
  id: Id.describe('Its `webhook-id` header, which is the same in every attempt'),
  event: z.string(),
  text: z.string(),
  state: z.enum(['pending', 'delivered', 'failed']),
  attempts: z.int(),
  status: z.int().nullable().describe("The receiver's last HTTP status"),
  error: z.string().nullable().describe('Why the last attempt failed'),
  created_at: Timestamp,
  next_attempt_at: Timestamp.nullable(),
});
export type Delivery = z.output<typeof Delivery>;
