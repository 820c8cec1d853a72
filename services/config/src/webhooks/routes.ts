import { randomUUID } from 'node:crypto';
import { routes } from '@tidemark/contracts';
import { type Caller, invalid } from '@tidemark/runtime';
import { scopeOf } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { whyRefused } from './addresses.ts';
import { listDeliveries, saveTest } from './deliveries.ts';
import { toPayload } from './messages.ts';
import { GONE, post } from './post.ts';
import {
  createWebhook,
  deleteWebhooks,
  findWebhook,
  listWebhooks,
  setDisabled,
  type WebhookRow,
} from './store.ts';

interface WebhookCall {
  caller: Caller;
  params: { org?: string; webhook: string };
}

export function addWebhookRoutes(parts: Parts): void {
  const { api, database, log, held, settings, keyring } = parts;

  async function webhookOf(call: WebhookCall): Promise<WebhookRow> {
    return findWebhook(database, (await scopeOf(database, call)).orgId, call.params.webhook);
  }

  api.route([routes.createWebhook, routes.createOrgWebhook], async (call) => {
    const { orgId } = await scopeOf(database, call);
    const message = whyRefused(new URL(call.body.url), settings.webhookRanges);
    if (message) throw invalid([{ field: 'url', message }]);
    return log.write(call.caller, (transaction) =>
      createWebhook(transaction, keyring, orgId, call.body),
    );
  });

  api.route(routes.listWebhooks, async ({ query }) => ({
    items: await listWebhooks(database, undefined, query.all_orgs),
  }));

  api.route(routes.listOrgWebhooks, async (call) => {
    const { orgId } = await scopeOf(database, call);
    return { items: await listWebhooks(database, orgId) };
  });

  api.route([routes.deleteWebhook, routes.deleteOrgWebhook], async (call) => {
    const { id, org_id } = await webhookOf(call);
    await log.write(call.caller, (transaction) =>
      deleteWebhooks(transaction, org_id ?? undefined, id),
    );
  });

  api.route([routes.testWebhook, routes.testOrgWebhook], async (call) => {
    const webhook = await webhookOf(call);
    const payload = toPayload('webhook.test', `A test from Tidemark, sent by ${call.caller.name}.`);
    const delivery = { id: randomUUID(), webhook_id: webhook.id, payload };
    call.endTurn();
    const attempt = await held.hold(call.caller, call.reply.raw, (signal) =>
      post(parts, webhook, delivery, signal),
    );
    if (!attempt.error || attempt.status === GONE)
      await log.write(call.caller, (transaction) =>
        setDisabled(transaction, webhook.id, attempt.status === GONE),
      );
    return saveTest(database, delivery, attempt);
  });

  api.route([routes.listDeliveries, routes.listOrgDeliveries], async (call) =>
    listDeliveries(database, (await webhookOf(call)).id, call.query),
  );
}
