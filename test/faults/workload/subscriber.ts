import { type Propagation, STATUS_STREAM, statusSubjects } from '@tidemark/contracts';
import { AckPolicy, connect, type JsMsg, type NatsConnection, nanos } from 'nats';
import type { RunContext } from '../cluster/cluster.ts';
import type { ReceivedEvent } from '../history.ts';
import { pause } from '../timing.ts';

const RETRY_MS = 200;
const CONSUMER = {
  durable_name: 'fault-suite',
  ack_policy: AckPolicy.Explicit,
  ack_wait: nanos(1000),
  // With more, a redelivery could overtake later events.
  max_ack_pending: 1,
};

/** Null when the API could not be read. */
type ReadApi = () => Promise<Propagation[] | null>;

/** A durable consumer that reads the API again when it is told to, as any subscriber should. */
export async function runSubscriber(
  { history, signal }: RunContext,
  natsUrl: string,
  readApi: ReadApi,
): Promise<void> {
  const { host, username, password } = new URL(natsUrl);
  const options = { servers: host, user: username, pass: password, reconnect: false };
  const handledResyncs = new Set<string>();

  async function handle(message: JsMsg): Promise<void> {
    const event: ReceivedEvent = {
      subject: message.subject,
      receivedAtMs: Date.now(),
      body: message.json(),
    };
    const eventCount = history.events.push(event);
    const { id } = event.body;
    while (event.subject === statusSubjects.resync && !handledResyncs.has(id) && !signal.aborted) {
      const answers = await readApi();
      if (answers) {
        history.rereadings.push({ atMs: Date.now(), eventCount, answers });
        handledResyncs.add(id);
      } else {
        await pause(RETRY_MS, signal);
      }
    }
    message.ack();
  }

  async function consume(connection: NatsConnection): Promise<void> {
    const manager = await connection.jetstreamManager({ checkAPI: false });
    // It is there already unless the store was wiped.
    await manager.consumers.add(STATUS_STREAM, CONSUMER);
    const consumer = await connection
      .jetstream()
      .consumers.get(STATUS_STREAM, CONSUMER.durable_name);
    const messages = await consumer.consume();
    void connection.closed().then(() => messages.stop());
    for await (const message of messages) await handle(message);
  }

  while (!signal.aborted) {
    const connection = await connect(options).catch(() => null);
    const close = (): void => void connection?.close();
    signal.addEventListener('abort', close);
    // NATS is away, or the stream has yet to be made again.
    if (connection) await consume(connection).catch(() => {});
    signal.removeEventListener('abort', close);
    close();
    await pause(RETRY_MS, signal);
  }
}
