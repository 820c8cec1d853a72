import type { AlertsAnswer, NodeHealth, PropagationClient } from '@tidemark/rpc';
import type { Transaction } from '../database/database.ts';
import { HAS_LEASE, type Lease } from '../database/lease.ts';
import type { WebhookParts } from '../parts.ts';
import { announceAwaited, askAboutAwaited, VERSIONS_ARE_AWAITED } from './awaited.ts';
import { enqueue } from './deliveries.ts';
import { type Message, nodeMessage, recoveredMessage, stuckMessage } from './messages.ts';
import { ALERTS_ARE_WANTED } from './store.ts';

const LOOK_EVERY_MS = 1000;
const SURVEYS_PER_THRESHOLD = 4;

interface Alert {
  subject_id: string;
  event: 'zone.stuck' | 'node.offline' | 'node.lagging';
  is_muted: boolean;
}

function open(transaction: Transaction, message: Message): void {
  enqueue(transaction, message);
  transaction.send(
    `INSERT INTO alerts (subject_id, event) VALUES ($1, $2)
     ON CONFLICT (subject_id, event) DO UPDATE SET is_muted = true`,
    [message.subjectId, message.payload.type],
  );
}

function close(transaction: Transaction, event: Alert['event'], message: Message): void {
  enqueue(transaction, message);
  const sql = 'DELETE FROM alerts WHERE subject_id = $1 AND event = $2';
  transaction.send(sql, [message.subjectId, event]);
}

function announceNodes(transaction: Transaction, alerts: Alert[], nodes: NodeHealth[]): void {
  const idsWith = (event: Alert['event']): Set<string> =>
    new Set(alerts.filter((alert) => alert.event === event).map((alert) => alert.subject_id));
  const [offline, lagging] = [idsWith('node.offline'), idsWith('node.lagging')];

  for (const node of nodes) {
    const { node_id: id, health } = node;
    if (health === 'unknown') continue;
    if (health === 'offline' && !offline.has(id))
      open(transaction, nodeMessage('node.offline', node));
    if (health !== 'offline' && offline.has(id))
      close(transaction, 'node.offline', nodeMessage('node.online', node));
    if (health === 'lagging' && !lagging.has(id))
      open(transaction, nodeMessage('node.lagging', node));
    if (health === 'well' && lagging.has(id))
      close(transaction, 'node.lagging', nodeMessage('node.recovered', node));
  }
  const sql = "DELETE FROM alerts WHERE event <> 'zone.stuck' AND subject_id <> ALL($1)";
  if (offline.size + lagging.size > 0) transaction.send(sql, [nodes.map((node) => node.node_id)]);
}

function announceZones(transaction: Transaction, answer: AlertsAnswer): void {
  const { stuck, recovered, unmuted, gone } = answer;
  for (const zone of stuck) open(transaction, stuckMessage(zone));
  for (const zone of recovered) close(transaction, 'zone.stuck', recoveredMessage(zone));
  transaction.send('UPDATE alerts SET is_muted = false WHERE subject_id = ANY($1)', [unmuted]);
  transaction.send('DELETE FROM alerts WHERE subject_id = ANY($1)', [gone]);
}

async function announceAlerts(
  transaction: Transaction,
  propagation: PropagationClient,
): Promise<void> {
  const alerts = await transaction.rows<Alert>('SELECT * FROM alerts');
  const idsOf = (isMeant: (alert: Alert) => boolean): string[] =>
    alerts.filter(isMeant).map((alert) => alert.subject_id);
  const answer = await propagation.ask('alerts', {
    muted: idsOf(({ event, is_muted }) => event === 'zone.stuck' && is_muted),
    unmuted: idsOf(({ event, is_muted }) => event === 'zone.stuck' && !is_muted),
    alertedNodeIds: idsOf(({ event }) => event !== 'zone.stuck'),
  });
  announceNodes(transaction, alerts, answer.nodes);
  announceZones(transaction, answer);
}

/**
 * Compares the present state with what has been announced, and enqueues the difference. It reads no
 * events, so one that NATS has lost cannot be missed.
 */
export function startAnnouncing(
  { database, propagation, settings }: WebhookParts,
  lease: Lease,
): void {
  // A survey looks at every node, and what it finds has taken a threshold's time to arise.
  const { laggingAfterMs, offlineAfterMs } = settings.timing;
  const surveyEveryMs = Math.min(laggingAfterMs, offlineAfterMs) / SURVEYS_PER_THRESHOLD;
  let nextSurveyAtMs = 0;

  lease.run({ task: 'look for news for webhooks', everyMs: LOOK_EVERY_MS }, async ({ holder }) => {
    const [wanted] = await database.rows<{ alerts: boolean; versions: boolean }>(
      `SELECT ${ALERTS_ARE_WANTED} AS alerts, ${VERSIONS_ARE_AWAITED} AS versions`,
    );
    const isSurveyDue = wanted?.alerts && performance.now() >= nextSurveyAtMs;
    if (!isSurveyDue && !wanted?.versions) return;
    await database.transaction(async (transaction) => {
      // Held while asking, so that an older answer cannot be announced after a newer one.
      if ((await transaction.rows(`SELECT WHERE ${HAS_LEASE}`, [holder])).length === 0) return;
      const awaited = await askAboutAwaited(transaction, propagation);
      const zoneIds = awaited.propagated.map(({ zone_id }) => zone_id);
      const recovering = await transaction.rows('SELECT FROM alerts WHERE subject_id = ANY($1)', [
        zoneIds,
      ]);
      if (isSurveyDue || recovering.length > 0) {
        nextSurveyAtMs = performance.now() + surveyEveryMs;
        await announceAlerts(transaction, propagation);
      }
      announceAwaited(transaction, awaited);
    });
  });
}
