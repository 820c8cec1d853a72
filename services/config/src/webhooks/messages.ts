import { printable, type WebhookEvent, type ZoneOwner } from '@tidemark/contracts';
import type { RolloutEntry } from '@tidemark/core';
import type { NodeHealth, PropagatedZone, StuckZone } from '@tidemark/rpc';

export interface Payload {
  type: WebhookEvent | 'webhook.test';
  timestamp: string;
  data: { text: string };
}

export interface Message {
  /** Null when only the operator is to hear of it. */
  orgId: string | null;
  subjectId: string;
  payload: Payload;
}

export function toPayload(type: Payload['type'], text: string, fields = {}): Payload {
  return { type, timestamp: new Date().toISOString(), data: { ...fields, text: printable(text) } };
}

function aboutZone(type: WebhookEvent, fields: ZoneOwner, news: string): Message {
  const payload = toPayload(type, `${fields.zone} (${fields.org}) ${news}`, fields);
  return { orgId: fields.org_id, subjectId: fields.zone_id, payload };
}

export function stuckMessage(zone: StuckZone): Message {
  return aboutZone(
    'zone.stuck',
    zone,
    `is stuck: version ${zone.version} has not reached ${zone.reason}`,
  );
}

export function propagatedMessage(zone: PropagatedZone): Message {
  return aboutZone('zone.propagated', zone, `has changed. ${zone.message}`);
}

export function recoveredMessage(zone: PropagatedZone): Message {
  return aboutZone('zone.recovered', zone, `has recovered. ${zone.message}`);
}

export function rolloutMessage(
  owner: ZoneOwner,
  state: 'paused' | 'aborted' | 'completed',
  { id, waves, version, why }: RolloutEntry,
): Message {
  const fields = {
    ...owner,
    rollout_id: id,
    wave: waves.at(-1)?.number ?? 0,
    version,
    reason: why,
  };
  const where = version === null ? `at wave ${fields.wave}` : `as version ${version}`;
  return aboutZone(
    `rollout.${state}`,
    fields,
    `has a rollout ${state} ${where}. ${why ?? ''}`.trim(),
  );
}

export function certificateMessage(owner: ZoneOwner, reason: string, expiresAt?: Date): Message {
  const fields = { ...owner, reason, expires_at: expiresAt?.toISOString() ?? null };
  const expiry = expiresAt ? `, and its present one expires at ${fields.expires_at}` : '';
  return aboutZone('certificate.failing', fields, `cannot get a certificate${expiry}: ${reason}`);
}

const NODE_NEWS = {
  'node.offline': 'is offline',
  'node.online': 'is online again',
  'node.lagging': 'is lagging',
  'node.recovered': 'is keeping up again',
};

export function nodeMessage(
  type: keyof typeof NODE_NEWS,
  { health, ...fields }: NodeHealth,
): Message {
  const reason = type === `node.${health}` ? fields.reason : null;
  const text = `Node ${fields.node} (pool ${fields.pool}) ${NODE_NEWS[type]}${reason ? `: ${reason}` : '.'}`;
  return {
    orgId: null,
    subjectId: fields.node_id,
    payload: toPayload(type, text, { ...fields, reason }),
  };
}
