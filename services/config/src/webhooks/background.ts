import type { Loops } from '@tidemark/runtime';
import type { WebhookParts } from '../parts.ts';
import { announceChanges } from './alerts.ts';
import type { Sender } from './sender.ts';

const ANNOUNCE_MS = 1000;
const SEND_MS = 500;
const REENCRYPT_MS = 5000;

export function startWebhookWork(parts: WebhookParts, sender: Sender, loops: Loops): void {
  loops.start({ task: 'look for news for webhooks', everyMs: ANNOUNCE_MS }, () =>
    announceChanges(parts),
  );
  loops.start({ task: 'send to webhooks', everyMs: SEND_MS }, (signal) => sender.startDue(signal));
  loops.start({ task: 'encrypt webhooks anew', everyMs: REENCRYPT_MS }, () =>
    parts.webhookKeyring.reencryptSome(parts.database, 'webhooks', 'endpoint'),
  );
}
