import { type ChangeResult, isBundle, listSome, shortName } from '@tidemark/contracts';
import { changeIdOf } from '@tidemark/core';
import { trackCertificate } from '../certificates/waits.ts';
import { saveTls } from '../certificates/zone-tls.ts';
import { beginChecks, checkRelatives } from '../dnssec/checks.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { awaitPropagation } from '../webhooks/awaited.ts';
import { carryOverAsWritten, saveAsWritten } from '../zones/as-written.ts';
import { auditAnnotation, auditVersion } from '../zones/audit-entries.ts';
import type { Review } from '../zones/change.ts';
import { digestAfter } from '../zones/digests.ts';
import { saveContents } from '../zones/file-store.ts';
import {
  findChangeId,
  findVersion,
  forgetVersionsUpTo,
  saveVersion,
  type VersionRow,
} from '../zones/history-store.ts';
import { findNewlySuperseded, saveRejections } from '../zones/overwrites.ts';
import { writeRecordDiffs } from '../zones/record-store.ts';
import { saveKeys } from '../zones/signing/key-store.ts';
import { signSerial } from '../zones/signing/sign.ts';
import { recheckOrgSize } from '../zones/sizes.ts';
import { logZone } from '../zones/zone-log.ts';

/** Makes the draft the zone's next version, unless it alters nothing or this is a dry run. `beforeLogging` can add an entry just before it. */
export async function commit(
  transaction: LogTransaction,
  review: Review,
  beforeLogging?: () => Promise<unknown>,
): Promise<ChangeResult> {
  const { zone, next, diff, changed, notices, dryRun } = review;
  const result: ChangeResult = {
    zone_id: zone.id,
    zone: shortName(zone.name),
    version: changed ? next.version : zone.version,
    change_id: null,
    base_change_id: dryRun ? await findChangeId(transaction, zone.id, zone.version) : null,
    changed,
    dry_run: dryRun,
    diff,
    notices,
  };
  if (dryRun) return result;

  transaction.history.noteGrowth(zone.org_id, review.historyBytes);
  const stored = changed
    ? await storeVersion(transaction, review, beforeLogging)
    : await keepVersion(transaction, review);
  return { ...result, change_id: changeIdOf(stored) };
}

function keepVersion(
  transaction: LogTransaction,
  { zone, draft: { asWritten = [] } }: Review,
): Promise<VersionRow> {
  saveAsWritten(transaction, zone.id, asWritten);
  const labels = asWritten.map(({ name, type }) => `${name}/${type}`);
  if (labels.length > 0) auditAnnotation(transaction, zone, `spelling of ${listSome(labels)}`);
  return findVersion(transaction, zone, zone.version);
}

async function storeVersion(
  transaction: LogTransaction,
  { zone, draft, author, next, diff, replacedTtls, digest, changeParent }: Review,
  beforeLogging?: () => Promise<unknown>,
): Promise<{ version: number; mark: string }> {
  const { id, version, pools, settings, rollbacks, record_count, certificate_id, challenges } =
    next;
  const { records = [] } = draft;
  const records_digest = await digestAfter(digest, records);
  saveContents(transaction, id, draft.contents);
  await writeRecordDiffs(transaction, id, version, records);
  if (diff.record_sets.changed > 0) carryOverAsWritten(transaction, id, version);
  saveAsWritten(transaction, id, draft.asWritten);
  saveKeys(transaction, id, draft.dnssec?.pairs ?? []);
  await signSerial(transaction, zone, next, records);
  if (draft.dnssec || next.deleted) beginChecks(transaction, next);
  if ((zone.pools.length === 0 || pools.length === 0) && !isBundle(zone.name))
    checkRelatives(transaction, next);
  const { waits, hostsWithoutHttps } = await trackCertificate(transaction, zone, next, draft);
  const rejections = await findNewlySuperseded(transaction, next, diff);
  forgetVersionsUpTo(transaction, id, version - transaction.settings.versionsKept);
  const isOnlyChallenges = draft.challenges && !draft.certificate;
  if (!isOnlyChallenges) awaitPropagation(transaction, next);
  auditVersion(transaction, draft, next, diff);

  // As late as possible: it locks the head of the log, and every other change waits for that.
  await changeParent?.();
  await beforeLogging?.();
  const mark = await logZone(
    transaction,
    { ...next, certificate_waits: waits },
    { replacedTtls, hostsWithoutHttps },
    draft.movesTo && zone.org_id,
  );
  if (rejections) await saveRejections(transaction, id, rejections);
  await recheckOrgSize(transaction, zone, next);
  saveTls(transaction, zone, next, draft.certificate);
  saveVersion(transaction, {
    zone_id: id,
    version,
    mark,
    pools,
    settings,
    setting_changes: diff.settings,
    previous_pools: zone.pools,
    rollbacks,
    record_count,
    records_digest,
    certificate_id,
    challenges,
    rollout_id: draft.rolloutId ?? null,
    skipped_rollout: draft.skippedRollout ?? false,
    author,
    reason: draft.reason || null,
  });
  return { version, mark };
}
