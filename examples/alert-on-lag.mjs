// Alerts when a node falls behind or silent, and again when it has recovered.
//
//   TIDEMARK_NATS_URL=nats://subscriber:password@127.0.0.1:4222 node examples/alert-on-lag.mjs
import { printable } from 'tidemark';
import { subscribe } from 'tidemark/events';

// Each open alert: a node, or a node and a zone. A restart forgets them; a pager would not.
const open = new Set();

// Call your pager here. If this throws, the event comes again.
async function notify(line) {
  console.log(printable(line));
}

async function raise(subject, why) {
  if (open.has(subject)) return;
  await notify(`ALERT ${subject} ${why}`);
  open.add(subject);
}

async function clear(subject, why) {
  if (!open.has(subject)) return;
  await notify(`RECOVERED ${subject} ${why}`);
  open.delete(subject);
}

async function onNode({ node_id, event }) {
  const subject = `node ${node_id}`;
  if (event === 'lagging' || event === 'offline') await raise(subject, `is ${event}`);
  if (event === 'synced' || event === 'revoked') await clear(subject, `is ${event}`);
}

// A node that rejects one zone keeps up with the rest, so only that zone's events tell of it.
async function onZone({ zone_id, changes }) {
  for (const { node_id, to, rejection } of changes) {
    const subject = `zone ${zone_id} on node ${node_id}`;
    if (to === 'lagging' && rejection) await raise(subject, `is lagging: ${rejection.reason}`);
    if (to === 'converged' || to === 'revoked' || to === null) {
      await clear(subject, `is ${to ?? 'no longer served'}`);
    }
  }
}

const stopping = new AbortController();
process.once('SIGINT', () => stopping.abort()).once('SIGTERM', () => stopping.abort());

await subscribe({
  url: process.env.TIDEMARK_NATS_URL,
  name: 'lag-alerts',
  signal: stopping.signal,
  async onEvent(event) {
    if (event.kind === 'node') await onNode(event);
    if (event.kind === 'changed') await onZone(event);
    if (event.kind === 'resync') await notify('CHECK events were lost: tidemark ctl nodes list');
  },
});
