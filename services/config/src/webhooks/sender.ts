import { type Logger, warnOnceAMinute } from '@tidemark/runtime';
import { backoffMs } from '@tidemark/timing';
import type { WebhookParts } from '../parts.ts';
import {
  claimWebhooks,
  findNextDelivery,
  postpone,
  releaseWebhook,
  saveAttempt,
} from './deliveries.ts';
import { post } from './post.ts';
import type { WebhookRow } from './store.ts';

/** High, since a dead receiver keeps its place until the timeout. Each is only a socket. */
const WEBHOOKS_AT_ONCE = 1000;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 3_600_000;
/** However many messages wait for a failing receiver, it gets one attempt a second. */
const REST_AFTER_FAILURE_MS = 1000;

/** Sends each webhook its messages, apart from every other. */
export class Sender {
  readonly #parts: WebhookParts;
  readonly #logger: Logger;
  readonly #underWay = new Set<Promise<void>>();

  constructor(parts: WebhookParts, logger: Logger) {
    this.#parts = parts;
    this.#logger = logger;
  }

  /** Does not wait for them. */
  async startDue(signal: AbortSignal): Promise<void> {
    const room = WEBHOOKS_AT_ONCE - this.#underWay.size;
    for (const webhook of await claimWebhooks(this.#parts.database, room)) {
      // A lease that is not released runs out, and then the message is sent again.
      const sending = this.#sendAll(webhook, signal)
        .then((restMs) => releaseWebhook(this.#parts.database, webhook.id, restMs))
        .catch((error) => warnOnceAMinute(this.#logger, 'cannot record a delivery', error))
        .finally(() => this.#underWay.delete(sending));
      this.#underWay.add(sending);
    }
  }

  async finish(): Promise<void> {
    await Promise.all(this.#underWay);
  }

  /** Stops at the first failure. Returns how long to leave the receiver alone. */
  async #sendAll(webhook: WebhookRow, signal: AbortSignal): Promise<number> {
    const { database } = this.#parts;
    while (!signal.aborted) {
      const delivery = await findNextDelivery(database, webhook.id);
      if (!delivery) break;
      const attempt = await post(this.#parts, webhook, delivery, signal);
      if (attempt.error && signal.aborted) break;
      await saveAttempt(database, delivery, attempt);
      if (!attempt.error) continue;

      const delayMs = backoffMs(delivery.attempts + 1, FIRST_RETRY_MS, LONGEST_RETRY_MS);
      await postpone(database, delivery, delayMs);
      return Math.min(Math.max(attempt.retryAfterMs, REST_AFTER_FAILURE_MS), LONGEST_RETRY_MS);
    }
    return 0;
  }
}
