import { type AuditAction, listSome, type ZoneOwner } from '@tidemark/contracts';
import type { RolloutEntry } from '@tidemark/core';
import { audit } from '../audit/store.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { enqueue } from '../webhooks/deliveries.ts';
import { rolloutMessage } from '../webhooks/messages.ts';

function actionOf(before: RolloutEntry, after: RolloutEntry): AuditAction {
  if (after.state === 'running') {
    return before.state === 'paused' ? 'rollout.resumed' : 'rollout.wave_started';
  }
  return before.state === 'aborted' ? 'rollout.withdrawn' : `rollout.${after.state}`;
}

/** Tells the audit log and the webhooks of a rollout's step. A rollout can outlive its zone. */
export function announceStep(
  transaction: LogTransaction,
  before: RolloutEntry,
  { entry, node_names }: { entry: RolloutEntry; node_names: Record<number, string[]> },
  owner: ZoneOwner | undefined,
): void {
  const action = actionOf(before, entry);
  const wave = action === 'rollout.wave_started' && entry.waves.at(-1);
  const details = [
    `rollout ${entry.id}`,
    wave &&
      `wave ${wave.number}: ${listSome(node_names[wave.number] ?? [], 10, wave.nodes.length)}`,
    action !== 'rollout.withdrawn' && entry.why,
  ];
  audit(transaction, { action, subject: owner?.zone ?? entry.zoneId, orgId: entry.orgId, details });
  if (owner && entry.state !== 'running' && entry.state !== before.state) {
    enqueue(transaction, rolloutMessage(owner, entry.state, entry));
  }
}
