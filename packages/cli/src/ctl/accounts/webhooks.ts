import type { TidemarkClient } from '@tidemark/client';
import { LIMITS, type Webhook, WebhookEvent, WebhookFormat } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { collect } from '../collect.ts';
import { connectWidely, type WideConnection } from '../connection.ts';
import type { Context, Flags } from '../context.ts';
import { usageError } from '../failure.ts';
import { printTable } from '../terminal/table.ts';
import { parseOptional, parsePositiveInteger, parseWith } from '../values.ts';

// An operator who names no organisation has webhooks of their own, under other routes.

async function readWebhooks({ client, org }: WideConnection): Promise<Webhook[]> {
  const reading = org
    ? client.call('listOrgWebhooks', { params: { org } })
    : client.call('listWebhooks');
  return (await reading).items;
}

async function findWebhook(
  flags: Flags,
  reference: string,
): Promise<{ client: TidemarkClient; webhook: Webhook; params: { org: string; webhook: string } }> {
  const { client, org } = await connectWidely(flags);
  const wanted = reference.toLowerCase();
  const [webhook, other] = (await readWebhooks({ client, org })).filter(({ id, origin }) => {
    const { host, hostname } = new URL(origin);
    return [id, origin, host, hostname].includes(wanted);
  });
  // Not quoted: it may be a whole URL, with a secret in it.
  if (!webhook)
    throw new CommandError(
      "No webhook has that id or host. `webhooks list` shows them; for an organisation's, an operator adds --org.",
    );
  if (other) throw usageError('Several webhooks have that host. Give an id.');
  return { client, webhook, params: { org: org ?? '', webhook: webhook.id } };
}

export async function createWebhook({ flags, output }: Context, url: string): Promise<void> {
  const events = flags.events
    ?.split(',')
    .map((event) => parseWith(WebhookEvent, '--events', event.trim()));
  const body = { url, events, format: parseOptional(WebhookFormat, '--format', flags.format) };
  const { client, org } = await connectWidely(flags);
  const webhook = await (org
    ? client.call('createOrgWebhook', { params: { org }, body })
    : client.call('createWebhook', { body }));
  const owner = org ? (await client.call('getOrg', { params: { org } })).name : 'the operator';
  output.warnSentence(
    `Created webhook ${webhook.id} of ${owner}, for ${webhook.events.join(', ')}. Its signing secret is shown only this once:`,
  );
  output.done(webhook, webhook.secret);
}

export async function listWebhooks({ flags, output }: Context): Promise<void> {
  const items = await readWebhooks(await connectWidely(flags));
  const rows = items.map(({ id, origin, format, events, disabled_at }) => [
    id,
    origin,
    format,
    disabled_at ? `disabled by a 410 at ${disabled_at}` : events.join(','),
  ]);
  printTable(output, { items }, ['ID', 'TO', 'FORMAT', 'EVENTS'], rows);
}

export async function deleteWebhook({ flags, output }: Context, reference: string): Promise<void> {
  const { client, webhook, params } = await findWebhook(flags, reference);
  await client.call(webhook.org_id ? 'deleteOrgWebhook' : 'deleteWebhook', { params });
  output.done({ deleted: webhook.id }, `Deleted the webhook to ${webhook.origin}.`);
}

export async function testWebhook(
  { flags, output }: Context,
  reference: string,
): Promise<ExitCode> {
  const { client, webhook, params } = await findWebhook(flags, reference);
  const delivery = await client.call(webhook.org_id ? 'testOrgWebhook' : 'testWebhook', { params });
  const verdict = delivery.error
    ? `Not delivered to ${webhook.origin}: ${delivery.error}`
    : `Delivered: ${webhook.origin} answered ${delivery.status}.`;
  output.done(delivery, verdict);
  return delivery.error ? EXIT.error : EXIT.done;
}

export async function listDeliveries({ flags, output }: Context, reference: string): Promise<void> {
  const limit = parsePositiveInteger('--limit', flags.limit ?? '');
  const { client, webhook, params } = await findWebhook(flags, reference);
  const query = { limit: Math.min(limit, LIMITS.pageSize) };
  const route = webhook.org_id ? 'listOrgDeliveries' : 'listDeliveries';
  const items = await collect(client.list(route, { params, query }), limit);
  const rows = items.map((delivery) => [
    delivery.created_at,
    delivery.event,
    delivery.state,
    delivery.attempts,
    delivery.error ?? delivery.status,
    delivery.text,
  ]);
  const headings = ['TIME', 'EVENT', 'STATE', 'TRIES', 'ANSWER', 'MESSAGE'];
  printTable(output, { items }, headings, rows);
}
