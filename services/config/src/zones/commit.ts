import type { ChangeResult, ZoneDiff } from '@tidemark/contracts';
import { addRollback, changeIdOf, type ReplacedTtl } from '@tidemark/core';
import { auditVersion } from '../audit/zone-changes.ts';
import { trackCertificate } from '../certificates/waits.ts';
import { diffTls, reviewTls, saveTls } from '../certificates/zone-tls.ts';
import { jsonBytes } from '../database/paging.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { checkMayChangeZone } from '../tokens/limits.ts';
import { awaitPropagation } from '../webhooks/awaited.ts';
import { countRecordSets, diffPools, type Growth, growthOf, shortenDiff } from './diff.ts';
import { digestAfter, readDigest } from './digests.ts';
import type { Draft } from './drafts.ts';
import { findHiding } from './hiding.ts';
import { findChangeId, findVersion, forgetVersionsUpTo, saveVersion } from './history-store.ts';
import { findNotices } from './notices.ts';
import { findNewlySuperseded, saveRejections } from './overwrites.ts';
import { checkPools, poolsAfter } from './pools.ts';
import { writeRecordDiffs } from './record-store.ts';
import { findReplacedTtls, findZoneWideTtl, readEarlierTtls } from './replaced-ttls.ts';
import { serialAfter } from './serials.ts';
import { applySettings, diffSettings } from './settings.ts';
import {
  checkExclusionCount,
  checkHostCount,
  checkOrgSize,
  checkZoneSize,
  recheckOrgSize,
} from './sizes.ts';
import { logZone } from './zone-log.ts';
import type { ZoneRow } from './zone-store.ts';

export interface CommitOptions {
  author: string;
  dryRun: boolean;
  /** For an entry that must come just before the version's. */
  beforeLogging?: () => Promise<void>;
}

/** What a draft would make of a zone. */
export interface Review {
  next: ZoneRow;
  diff: ZoneDiff;
  changed: boolean;
  notices: string[];
  replacedTtls: ReplacedTtl[];
  /** Of the records before the change. */
  digest: string;
  /** About how much it adds to the organisation's history. */
  historyBytes: number;
}

/** Writes nothing. Throws if the result would be invalid. */
export async function reviewDraft(
  transaction: LogTransaction,
  zone: ZoneRow,
  draft: Draft,
  author: string,
): Promise<Review> {
  const { records = [] } = draft;
  const growth = await growthOf(records);
  const next = nextState(zone, draft, growth, author);
  checkZoneSize(next);
  // A pool that the zone already has may stay, even when its last node has gone.
  const newPools = [...next.pools, ...(draft.remove_pools ?? [])].filter(
    (pool) => !zone.pools.includes(pool),
  );
  // Together, so that their statements share a round trip.
  const [tlsNotices, hiding, earlierTtls, digest] = await Promise.all([
    reviewTls(transaction, zone, next, draft),
    findHiding(transaction, zone, next, records),
    readEarlierTtls(transaction, zone, records),
    readDigest(transaction, zone),
    checkPools(transaction, newPools),
    checkOrgSize(transaction, next, growth),
    checkHostCount(transaction, zone, next, draft),
    checkExclusionCount(transaction, zone, next),
  ]);
  const notices = [...tlsNotices, ...(await findNotices(transaction, zone, next, hiding))];
  next.zone_wide_ttl = await findZoneWideTtl(transaction, zone, next, hiding);
  const replacedTtls = await findReplacedTtls(transaction, next, { records, hiding }, earlierTtls);

  const diff: ZoneDiff = {
    settings: [
      ...diffSettings(zone.version === 0 ? null : zone.settings, next.settings),
      ...diffTls(zone, next),
    ],
    pools: diffPools(zone.pools, next.pools),
    records: shortenDiff(records.slice(draft.diffOffset)),
    record_sets: countRecordSets(records),
  };
  checkMayChangeZone(transaction.actor, draft, next, diff);
  const hasDiff = diff.pools !== null || diff.settings.length + records.length > 0;
  const changed = hasDiff || next.deleted || draft.endsCertificateWait === true;
  const endedBytes = next.deleted ? zone.size_bytes : growth.replacedBytes;
  const historyBytes = endedBytes + jsonBytes([next, diff, draft.certificate, draft.reason]);
  return { next, diff, changed, notices, replacedTtls, digest, historyBytes };
}

/** Makes the draft the zone's next version, unless it alters nothing or this is a dry run. */
export async function commitReviewed(
  transaction: LogTransaction,
  zone: ZoneRow,
  draft: Draft,
  review: Review,
  options: CommitOptions,
): Promise<ChangeResult> {
  const { next, diff, changed, notices } = review;
  const result: ChangeResult = {
    zone_id: zone.id,
    zone: zone.name,
    version: changed ? next.version : zone.version,
    change_id: null,
    base_change_id: options.dryRun ? await findChangeId(transaction, zone.id, zone.version) : null,
    changed,
    dry_run: options.dryRun,
    diff,
    notices: [...(draft.notices ?? []), ...notices],
  };
  if (options.dryRun) return result;

  transaction.history.noteGrowth(zone.org_id, review.historyBytes);
  const stored = changed
    ? await storeVersion(transaction, zone, draft, review, options)
    : await findVersion(transaction, zone, zone.version);
  return { ...result, change_id: changeIdOf(stored) };
}

function nextState(zone: ZoneRow, draft: Draft, growth: Growth, author: string): ZoneRow {
  const version = (draft.lastVersion ?? zone.version) + 1;
  const rolledBackTo = draft.lastVersion ? { version: 0 } : draft.rolledBackTo;
  const challenges = draft.deleted ? null : (draft.challenges ?? zone.challenges);
  const keepsRecords =
    zone.version > 0 && !draft.records?.length && !draft.challenges && !draft.deleted;
  return {
    ...zone,
    version,
    serial: keepsRecords && zone.serial ? zone.serial : serialAfter(zone.serial),
    rollbacks: rolledBackTo ? addRollback(rolledBackTo, version, author) : zone.rollbacks,
    settings: applySettings(zone, draft.settings ?? {}),
    pools: poolsAfter(zone, draft),
    record_count: zone.record_count + growth.records,
    size_bytes: zone.size_bytes + growth.bytes,
    certificate_id: draft.certificate?.id ?? zone.certificate_id,
    challenges: challenges?.length ? challenges : null,
    deleted: draft.deleted ?? false,
  };
}

async function storeVersion(
  transaction: LogTransaction,
  zone: ZoneRow,
  draft: Draft,
  { next, diff, replacedTtls, digest }: Review,
  { author, beforeLogging }: CommitOptions,
): Promise<{ version: number; mark: string }> {
  const { id, version, pools, settings, rollbacks, record_count, certificate_id, challenges } =
    next;
  const { records = [] } = draft;
  const records_digest = await digestAfter(digest, records);
  await writeRecordDiffs(transaction, id, version, records);
  const { waits, hostsWithoutHttps } = await trackCertificate(transaction, zone, next, draft);
  const rejections = await findNewlySuperseded(transaction, next, diff);
  forgetVersionsUpTo(transaction, id, version - transaction.settings.versionsKept);
  awaitPropagation(transaction, next);
  auditVersion(transaction, draft, next, diff);

  // As late as possible: it locks the head of the log, and every other change waits for that.
  await beforeLogging?.();
  const mark = await logZone(
    transaction,
    { ...next, certificate_waits: waits },
    { replacedTtls, hostsWithoutHttps },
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
