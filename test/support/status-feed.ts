import { natsOptions, STATUS_STREAM } from '@tidemark/contracts';
import { connect } from 'nats';

/** Collects every status event in the stream, from its start, as a subscriber would. */
export async function followStatusEvents(natsUrl: string) {
  const connection = await connect({ ...natsOptions(natsUrl), reconnect: false });
  const events = [];
  const consumer = await connection.jetstream().consumers.get(STATUS_STREAM);
  const messages = await consumer.consume({
    callback: (message) => events.push({ subject: message.subject, ...message.json<object>() }),
  });
  const ofZone = (zoneId: string, kind: string) =>
    events.filter(({ subject }) => subject.endsWith(`.${zoneId}.${kind}`));

  return {
    events,
    ofNode: (nodeId: string) =>
      events
        .filter(({ subject }) => subject === `tidemark.status.node.${nodeId}`)
        .map(({ event }) => event),
    changesOf: (zoneId: string, nodeId: string) =>
      ofZone(zoneId, 'changed')
        .flatMap(({ changes }) => changes)
        .filter((change) => change.node_id === nodeId),
    propagated: (zoneId: string) => ofZone(zoneId, 'propagated').map(({ version }) => version),
    resyncs: () => events.filter(({ subject }) => subject === 'tidemark.status.resync').length,
    async close() {
      messages.stop();
      await connection.close();
    },
  };
}
