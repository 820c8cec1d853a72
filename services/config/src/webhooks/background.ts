import type { Lease } from '../database/lease.ts';
import type { WebhookParts } from '../parts.ts';
import { announceChanges } from './alerts.ts';
import type { Sender } from './sender.ts';

const ANNOUNCE_MS = 1000;
const SEND_MS = 500;
const REENCRYPT_MS = 5000;

export function startWebhookWork(parts: WebhookParts, sender: Sender, lease: Lease): void {
  lease.run({ task: 'look for news for webhooks', everyMs: ANNOUNCE_MS }, (term) =>
    announceChanges(parts, term),
  );
  lease.run({ task: 'send to webhooks', everyMs: SEND_MS }, (term) => sender.startDue(term));
  lease.run({ task: 'encrypt webhooks anew', everyMs: REENCRYPT_MS }, () =>
    parts.webhookKeyring.reencryptSome(parts.database, 'webhooks', 'endpoint'),
  );
}
