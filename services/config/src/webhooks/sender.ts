import { type Logger, warnOnceAMinute } from '@tidemark/runtime';
import { backoffMs } from '@tidemark/timing';
import type { Term } from '../database/lease.ts';
import { SYSTEM } from '../log/actor.ts';
import type { WebhookParts } from '../parts.ts';
import {
  findDueWebhooks,
  findNextDelivery,
  postpone,
  restWebhook,
  saveAttempt,
} from './deliveries.ts';
import { GONE, post } from './post.ts';
import { setDisabled, type WebhookRow } from './store.ts';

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
  /** By webhook id. Each has one request under way at most. */
  readonly #underWay = new Map<string, Promise<void>>();

  constructor(parts: WebhookParts, logger: Logger) {
    this.#parts = parts;
    this.#logger = logger;
  }

  /** Does not wait for them. */
  async startDue(term: Term): Promise<void> {
    const { database } = this.#parts;
    const room = WEBHOOKS_AT_ONCE - this.#underWay.size;
    for (const webhook of await findDueWebhooks(database, [...this.#underWay.keys()], room)) {
      // A message whose attempt is not recorded is sent again.
      const sending = this.#sendAll(webhook, term)
        .then((restMs) => restWebhook(database, webhook.id, restMs))
        .catch((error) => warnOnceAMinute(this.#logger, 'cannot record a delivery', error))
        .finally(() => this.#underWay.delete(webhook.id));
      this.#underWay.set(webhook.id, sending);
    }
  }

  async finish(): Promise<void> {
    await Promise.all(this.#underWay.values());
  }

  /** Stops at the first failure. Returns how long to leave the receiver alone. */
  async #sendAll(webhook: WebhookRow, { holder, signal }: Term): Promise<number> {
    const { database, log } = this.#parts;
    while (!signal.aborted) {
      const delivery = await findNextDelivery(database, holder, webhook.id);
      if (!delivery) break;
      const attempt = await post(this.#parts, webhook, delivery, signal);
      if (attempt.error && signal.aborted) break;
      await saveAttempt(database, delivery, attempt);
      if (!attempt.error) continue;
      if (attempt.status === GONE) {
        await log.write(SYSTEM, (transaction) => setDisabled(transaction, webhook.id, true));
        break;
      }

      const delayMs = backoffMs(delivery.attempts + 1, FIRST_RETRY_MS, LONGEST_RETRY_MS);
      await postpone(database, delivery, delayMs);
      return Math.min(Math.max(attempt.retryAfterMs, REST_AFTER_FAILURE_MS), LONGEST_RETRY_MS);
    }
    return 0;
  }
}
