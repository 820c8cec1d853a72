import type { AlertsAnswer, NodeHealth } from '@tidemark/rpc';
import type { Transaction } from '../database/database.ts';
import { HAS_LEASE, type Term } from '../database/lease.ts';
import type { WebhookParts } from '../parts.ts';
import { announcePropagation, postponeChecks, readAwaited } from './awaited.ts';
import { enqueue } from './deliveries.ts';
import { type Message, nodeMessage, recoveredMessage, stuckMessage } from './messages.ts';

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
  const { stuck, recovered, propagated, unmuted, gone } = answer;
  for (const zone of stuck) open(transaction, stuckMessage(zone));
  for (const zone of recovered) close(transaction, 'zone.stuck', recoveredMessage(zone));
  for (const zone of propagated) announcePropagation(transaction, zone);
  transaction.send('UPDATE alerts SET is_muted = false WHERE subject_id = ANY($1)', [unmuted]);
  transaction.send('DELETE FROM alerts WHERE subject_id = ANY($1)', [gone]);
  transaction.send('DELETE FROM awaited_versions WHERE zone_id = ANY($1)', [gone]);
}

/**
 * Compares the present state with what has been announced, and enqueues the difference. It reads no
 * events, so one that NATS has lost cannot be missed.
 */
export async function announceChanges(
  { database, propagation }: WebhookParts,
  { holder }: Term,
): Promise<void> {
  if ((await database.rows('SELECT FROM webhooks LIMIT 1')).length === 0) return;
  await database.transaction(async (transaction) => {
    // Held while asking, so that an older answer cannot be announced after a newer one.
    if ((await transaction.rows(`SELECT WHERE ${HAS_LEASE}`, [holder])).length === 0) return;

    const alerts = await transaction.rows<Alert>('SELECT * FROM alerts');
    const awaited = await readAwaited(transaction);
    const stuck = alerts.filter(({ event }) => event === 'zone.stuck');
    const answer = await propagation.ask('alerts', {
      muted: stuck.filter((alert) => alert.is_muted).map((alert) => alert.subject_id),
      unmuted: stuck.filter((alert) => !alert.is_muted).map((alert) => alert.subject_id),
      awaited,
    });
    announceNodes(transaction, alerts, answer.nodes);
    announceZones(transaction, answer);
    postponeChecks(transaction, awaited);
  });
}
