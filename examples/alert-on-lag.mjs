// Alerts when a zone is stuck or a node falls behind or silent, and again when it has recovered.
//
//   TIDEMARK_NATS_URL=nats://subscriber:password@127.0.0.1:4222 node examples/alert-on-lag.mjs
import { printable } from 'tidemark';
import { subscribe } from 'tidemark/events';

// A restart forgets these; a pager would not. Webhooks do all of this without a program.
const alertedIds = new Set();
const stuckVersions = new Map();

// Call your pager here. If this throws, the event comes again.
async function notify(line) {
  console.log(printable(line));
}

async function raise(id, text) {
  if (alertedIds.has(id)) return;
  await notify(`ALERT ${text}`);
  alertedIds.add(id);
}

async function clear(id, text) {
  if (!alertedIds.has(id)) return;
  await notify(`RECOVERED ${text}`);
  alertedIds.delete(id);
}

async function onNode({ node_id, node = node_id, event }) {
  const text = `node ${node} is ${event}`;
  if (event === 'lagging' || event === 'offline') await raise(node_id, text);
  if (event === 'synced' || event === 'revoked') await clear(node_id, text);
}

function nameZone({ zone_id, zone = zone_id, org_id, org = org_id }) {
  return `zone ${zone} (${org})`;
}

// A node that rejects one zone keeps up with the rest, so only that zone's events tell of it.
async function onChanged(event) {
  const stuck = event.changes.filter(({ to, rejection }) => to === 'lagging' && rejection);
  if (stuck.length === 0) return;
  stuckVersions.set(event.zone_id, event.desired_version);
  const nodes = stuck.map(({ node_id, node = node_id }) => node).join(', ');
  await raise(
    event.zone_id,
    `${nameZone(event)} is stuck on ${nodes}: ${stuck[0].rejection.reason}`,
  );
}

async function onPropagated(event) {
  if (event.version < stuckVersions.get(event.zone_id)) return;
  await clear(event.zone_id, `${nameZone(event)} is at version ${event.version} on every node`);
}

const stopping = new AbortController();
process.once('SIGINT', () => stopping.abort()).once('SIGTERM', () => stopping.abort());

await subscribe({
  url: process.env.TIDEMARK_NATS_URL,
  name: 'lag-alerts',
  signal: stopping.signal,
  async onEvent(event) {
    if (event.kind === 'node') await onNode(event);
    if (event.kind === 'changed') await onChanged(event);
    if (event.kind === 'propagated') await onPropagated(event);
    if (event.kind === 'resync') await notify('CHECK events were lost: tidemark ctl nodes list');
  },
});
