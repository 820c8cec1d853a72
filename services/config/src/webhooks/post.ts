import { createHmac } from 'node:crypto';
import http, { type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { LIMITS, type WebhookFormat } from '@tidemark/contracts';
import type { WebhookParts } from '../parts.ts';
import { connectingOnlyTo } from './addresses.ts';
import type { DeliveryRow, Outcome } from './deliveries.ts';
import type { Payload } from './messages.ts';
import { SECRET_PREFIX, type WebhookRow } from './store.ts';

const TIMEOUT_MS = LIMITS.webhookTimeoutSeconds * 1000;
/** The receiver wants no more messages. */
export const GONE = 410;

export interface Attempt extends Outcome {
  retryAfterMs: number;
}

function toBody(payload: Payload, format: WebhookFormat): string {
  if (format === 'json') return JSON.stringify(payload);
  // Slack reads these three as mentions and links.
  const text = payload.data.text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
  return JSON.stringify({ text, mrkdwn: false });
}

/** As the Standard Webhooks specification has them. */
function signedHeaders(id: string, body: string, secret: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return {
    'content-type': 'application/json',
    'user-agent': 'tidemark',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}

/** It is in seconds, or a date. */
function readRetryAfterMs(header = ''): number {
  return Number(header) * 1000 || Date.parse(header) - Date.now() || 0;
}

/** It follows no redirect, and reads no body: that could be made to show what is not the tenant's. */
async function request(url: URL, options: RequestOptions, body: string): Promise<Attempt> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const sending = (url.protocol === 'https:' ? https : http).request(url, options, resolve);
    // After an upgrade there is neither a response nor an error.
    sending.on('error', reject).on('close', () => reject(new Error('the connection was closed')));
    sending.end(body);
  });
  response.destroy();

  const status = response.statusCode ?? 0;
  const retryAfterMs = readRetryAfterMs(response.headers['retry-after']);
  if (status >= 200 && status < 300) return { status, error: null, retryAfterMs };
  if (status === GONE)
    return { status, error: 'the receiver answered 410, so the webhook is disabled', retryAfterMs };
  const hint = status >= 300 && status < 400 ? ', and redirects are not followed' : '';
  return { status, error: `the receiver answered ${status}${hint}`, retryAfterMs };
}

/** Makes one attempt. Never throws. */
export async function post(
  { webhookKeyring, settings }: WebhookParts,
  webhook: WebhookRow,
  { id, payload }: Pick<DeliveryRow, 'id' | 'payload'>,
  stopping: AbortSignal,
): Promise<Attempt> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const endpoint: { url: string; secret: string } = JSON.parse(
      webhookKeyring.decrypt(webhook.endpoint),
    );
    const url = new URL(endpoint.url);
    const body = toBody(payload, webhook.format);
    const options = {
      method: 'POST',
      headers: signedHeaders(id, body, endpoint.secret),
      signal: AbortSignal.any([timeout, stopping]),
      ...connectingOnlyTo(url, settings.webhookRanges),
    };
    return await request(url, options, body);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const cause = timeout.aborted ? `no answer within ${TIMEOUT_MS / 1000} s` : message || code;
    return { status: null, error: cause ?? 'the connection failed', retryAfterMs: 0 };
  }
}
