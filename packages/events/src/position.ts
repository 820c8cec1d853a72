import { STATUS_STREAM } from '@tidemark/contracts';
import {
  AckPolicy,
  type ConsumerConfig,
  type ConsumerInfo,
  DeliverPolicy,
  type JetStreamManager,
  type JsMsg,
  millis,
  type NatsConnection,
  NatsError,
  nanos,
} from 'nats';
import { SubscriptionError } from './error.ts';

/** How long an event waits for a subscriber that died while handling it. */
export const ACK_WAIT_MS = 5000;
const UNNAMED_KEPT_MS = 60_000;
const CONSUMER_NOT_FOUND = 10_014;
const NAME_PATTERN = /^[\w-]{1,64}$/;

// With one event in flight, a redelivery cannot overtake, even when processes share a name.
// There is no subject filter: NATS 2.9 takes only one, and everybody needs `resync`.
const IN_ORDER = { ack_policy: AckPolicy.Explicit, max_ack_pending: 1 };

/** A subscriber's place in the stream: a JetStream consumer, made again whenever it is gone. */
export class Position {
  readonly consumerName: string;
  readonly #isDurable: boolean;
  /** Where a new consumer starts. A time, unlike a sequence, still holds in a re-created stream. */
  #start: 'beginning' | 'now' | Date;

  constructor(name: string | undefined, fromStart: boolean) {
    if (name !== undefined && !NAME_PATTERN.test(name)) {
      const rule = 'must be 1 to 64 letters, digits, hyphens or underscores';
      throw new SubscriptionError('bad_argument', `The name ${JSON.stringify(name)} ${rule}`);
    }
    this.consumerName = name ?? `unnamed-${crypto.randomUUID()}`;
    this.#isDurable = name !== undefined;
    // A new name looks the same as one whose consumer was wiped while its subscriber was offline.
    this.#start = this.#isDurable || fromStart ? 'beginning' : 'now';
  }

  async ensure(connection: NatsConnection): Promise<void> {
    const manager = await manage(connection);
    const finding = manager.consumers.info(STATUS_STREAM, this.consumerName);
    const info = await finding.catch((error: unknown) => {
      const isGone = error instanceof NatsError && error.api_error?.err_code === CONSUMER_NOT_FOUND;
      if (!isGone) throw error;
      return this.#create(manager);
    });
    if (!deliversInOrder(info.config)) {
      const message = `The consumer ${this.consumerName} exists with other settings; choose another name`;
      throw new SubscriptionError('refused', message);
    }
    if (this.#start === 'now') this.#start = new Date(info.created);
  }

  recordHandled(message: JsMsg): void {
    if (!this.#isDurable) this.#start = new Date(millis(message.info.timestampNanos) - 1);
  }

  async release(connection: NatsConnection): Promise<void> {
    if (this.#isDurable) return;
    await (await manage(connection)).consumers.delete(STATUS_STREAM, this.consumerName);
  }

  #create(manager: JetStreamManager): Promise<ConsumerInfo> {
    return manager.consumers.add(STATUS_STREAM, {
      ...IN_ORDER,
      ...this.#startingPoint(),
      durable_name: this.consumerName,
      ack_wait: nanos(ACK_WAIT_MS),
      ...(!this.#isDurable && { inactive_threshold: nanos(UNNAMED_KEPT_MS) }),
    });
  }

  #startingPoint(): Partial<ConsumerConfig> {
    if (this.#start === 'beginning') return { deliver_policy: DeliverPolicy.All };
    if (this.#start === 'now') return { deliver_policy: DeliverPolicy.New };
    return { deliver_policy: DeliverPolicy.StartTime, opt_start_time: this.#start.toISOString() };
  }
}

/** The check would ask about the whole account, which a confined subscriber may not. */
function manage(connection: NatsConnection): Promise<JetStreamManager> {
  return connection.jetstreamManager({ checkAPI: false });
}

function deliversInOrder(config: ConsumerConfig): boolean {
  const isWholePull = !config.deliver_subject && !config.filter_subject && !config.filter_subjects;
  return (
    isWholePull &&
    config.ack_policy === IN_ORDER.ack_policy &&
    config.max_ack_pending === IN_ORDER.max_ack_pending
  );
}
