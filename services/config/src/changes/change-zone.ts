import type { ChangeResult, Org, Rollout, StartRollout } from '@tidemark/contracts';
import { checkAccess, notFound } from '@tidemark/runtime';
import { checkAutoIsPossible } from '../certificates/zone-tls.ts';
import { keepDelegation, lockParent, missingEdits } from '../dnssec/delegations.ts';
import { checkStageable, withDnssec } from '../dnssec/review.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { findOrg } from '../orgs/store.ts';
import type { Stores } from '../parts.ts';
import { startRollout } from '../rollouts/start.ts';
import type { ChangeZone, Drafter, Review, ZoneChange } from '../zones/change.ts';
import { emptyZone } from '../zones/drafts.ts';
import { raisesSerial } from '../zones/serials.ts';
import { keepAlive } from '../zones/time-slices.ts';
import { findZoneInOrg, lockZoneById, type ZoneRow } from '../zones/zone-store.ts';
import { commit } from './commit.ts';
import { onceForKey } from './idempotency.ts';
import { readIntent } from './intents.ts';
import { checkKind } from './kinds.ts';
import { nameNewZone } from './new-zone.ts';
import { checkPreconditions } from './preconditions.ts';
import { lockDeletedZone } from './restore.ts';
import { reviewDraft } from './review.ts';
import { commitBesideRollouts } from './rollout-rules.ts';

/**
 * The one way to change a zone. A protocol authenticates its caller, puts the request as a
 * `ZoneChange`, and puts the answer or the `ProblemError` into its own words.
 */
export function createChangeZone({ database, log, settings }: Stores): ChangeZone {
  async function changeZone(
    change: ZoneChange,
    rollout?: StartRollout,
  ): Promise<ChangeResult | Rollout> {
    const { actor, zone: params, idempotency, dryRun, within } = change;
    if (actor.role) checkAccess(actor, { access: 'write' });
    const org = actor.role ? await findOrg(within ?? database, actor, params.org ?? '') : null;

    // A large intent takes seconds to read, in which no connection or lock should be held.
    // Its error is thrown later, so that a repeat, a missing zone or a failed precondition comes first.
    const reading = readIntent(change, async () =>
      org
        ? findZoneInOrg(database, org, { caller: actor, params }, 'read')
        : { name: '', dnssec: null },
    );
    await Promise.allSettled([reading]);

    async function apply(transaction: LogTransaction): Promise<ChangeResult | Rollout> {
      const zone = await lockZone(transaction, org, change);
      if (org) checkKind(zone, change.intent);
      await checkPreconditions(transaction, zone, change.preconditions);
      // Before the locks that a draft takes.
      const comesOrGoes = zone.pools.length === 0 || change.intent.kind === 'delete';
      const parent = comesOrGoes && (await lockParent(transaction, zone));
      const review = await reviewChange(transaction, zone, await reading, change, rollout);
      if (rollout) return startRollout(transaction, review, rollout);
      if (parent) {
        // Together, so that no node has the zone while its signed parent proves otherwise.
        const source = { database: transaction, settings, changeZone: changeZone as ChangeZone };
        if (dryRun) await missingEdits(source, parent, review.next);
        review.changeParent = () => keepDelegation(source, parent, review.next, transaction);
      }
      return (change.bypassesRollouts ? commit : commitBesideRollouts)(transaction, review);
    }
    function applyOnce(transaction: LogTransaction): Promise<ChangeResult | Rollout> {
      const run = (): ReturnType<typeof apply> => keepAlive(transaction, () => apply(transaction));
      return org && idempotency && !dryRun
        ? onceForKey(transaction, org.id, idempotency, run)
        : run();
    }
    return within ? applyOnce(within) : log.write(actor, applyOnce);
  }
  return changeZone as ChangeZone;
}

async function lockZone(
  transaction: LogTransaction,
  org: Org | null,
  { actor, zone: params, intent }: ZoneChange,
): Promise<ZoneRow> {
  if (org && intent.kind === 'create')
    return emptyZone(
      org,
      nameNewZone(org, params.zone, intent.isBundle),
      transaction.settings.authority,
    );
  if (org && intent.kind === 'restore') {
    const { name } = await lockDeletedZone(transaction, { actor, zone: params });
    return emptyZone(org, name, transaction.settings.authority);
  }
  if (org) return findZoneInOrg(transaction, org, { caller: actor, params }, 'change');
  const zone = await lockZoneById(transaction, params.zone);
  if (!zone || zone.deleted) throw notFound('zone', params.zone);
  return zone;
}

async function reviewChange(
  transaction: LogTransaction,
  zone: ZoneRow,
  drafter: Drafter,
  { actor, dryRun = false, bypassesRollouts }: ZoneChange,
  rollout?: StartRollout,
): Promise<Review> {
  const draft = await withDnssec(transaction, zone, await drafter(zone, transaction));
  if (rollout) checkStageable(zone, draft);
  // The serial is the whole zone's, and can never be lowered again.
  if (actor.records && raisesSerial(zone, draft)) {
    draft.serialAbove = undefined;
    draft.notices = [
      ...(draft.notices ?? []),
      'The serial is not raised, since this token is limited to some records.',
    ];
  }
  if (!draft.rolledBackTo && !bypassesRollouts)
    checkAutoIsPossible(transaction.settings, draft.settings);
  return reviewDraft(transaction, {
    zone: { ...zone, ...draft.inherited },
    draft,
    author: actor.name ?? '',
    dryRun,
  });
}
