import { isBundle } from '@tidemark/contracts';
import { addRollback } from '@tidemark/core';
import { diffTls, reviewTls } from '../certificates/zone-tls.ts';
import { jsonBytes } from '../database/paging.ts';
import { checkPoolsCanSign, checkSignable, diffDnssec } from '../dnssec/review.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { checkPoolsExist } from '../nodes/store.ts';
import { checkMayChangeZone } from '../tokens/limits.ts';
import type { ContentReview, Review } from '../zones/change.ts';
import { countRecordSets, diffPools, type Growth, growthOf, shortenDiff } from '../zones/diff.ts';
import { readDigest } from '../zones/digests.ts';
import type { Draft } from '../zones/drafts.ts';
import { findHiding } from '../zones/hiding.ts';
import { findReplacedTtls, findZoneWideTtl, readEarlierTtls } from '../zones/replaced-ttls.ts';
import { raisesSerial, serialAfter } from '../zones/serials.ts';
import { applySettings, diffSettings } from '../zones/settings.ts';
import {
  checkExclusionCount,
  checkHostCount,
  checkOrgSize,
  checkZoneSize,
} from '../zones/sizes.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { findNotices } from './notices.ts';
import { checkPoolsAllowed, poolsAfter } from './pools.ts';
import { reviewFiles } from './review-files.ts';

function nextState(zone: ZoneRow, draft: Draft, growth: Growth, author: string): ZoneRow {
  const version = (draft.lastVersion ?? zone.version) + 1;
  const rolledBackTo = draft.lastVersion ? { version: 0 } : draft.rolledBackTo;
  const challenges = draft.deleted ? null : (draft.challenges ?? zone.challenges);
  const { authority = zone.authority } = draft;
  const keepsRecords =
    zone.version > 0 &&
    draft.authority === undefined &&
    !draft.records?.length &&
    !draft.challenges &&
    !draft.dnssec &&
    !draft.deleted;
  const passed = Math.max(zone.serial ?? 0, draft.serialAbove ?? 0);
  const keepsSerial = keepsRecords && (draft.serialAbove ?? 0) < (zone.serial ?? 0);
  return {
    ...zone,
    org_id: draft.movesTo ?? zone.org_id,
    version,
    authority,
    dnssec: draft.dnssec?.state ?? zone.dnssec,
    serial: keepsSerial || isBundle(zone.name) ? zone.serial : serialAfter(passed),
    rollbacks: rolledBackTo ? addRollback(rolledBackTo, version, author) : zone.rollbacks,
    settings: applySettings(zone, draft.settings ?? {}),
    pools: poolsAfter(zone, draft),
    record_count: zone.record_count + growth.records,
    set_count: zone.set_count + growth.sets,
    split_txt_count: zone.split_txt_count + growth.splitValues,
    size_bytes: zone.size_bytes + growth.bytes,
    certificate_id: draft.certificate?.id ?? zone.certificate_id,
    challenges: challenges?.length ? challenges : null,
    deleted: draft.deleted ?? false,
  };
}

async function reviewRecords(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
  draft: Draft,
): Promise<ContentReview> {
  const { records = [] } = draft;
  const [tlsNotices, tlsDiff, hiding, earlierTtls] = await Promise.all([
    reviewTls(transaction, zone, next, draft),
    diffTls(transaction, zone, next, draft),
    findHiding(transaction, zone, next, records),
    readEarlierTtls(transaction, zone, records),
    checkHostCount(transaction, zone, next, draft),
    checkExclusionCount(transaction, zone, next),
  ]);
  const notices = [...tlsNotices, ...(await findNotices(transaction, zone, next, draft, hiding))];
  next.zone_wide_ttl = await findZoneWideTtl(transaction, zone, next, hiding);
  const replacedTtls = await findReplacedTtls(transaction, next, { records, hiding }, earlierTtls);
  const diff = {
    settings: [
      ...diffSettings(zone.version === 0 ? null : zone.settings, next.settings),
      ...tlsDiff,
      ...diffDnssec(zone, next),
    ],
    records: shortenDiff(records.slice(draft.diffOffset)),
    record_sets: countRecordSets(records),
  };
  return { diff, notices, replacedTtls };
}

/** Writes nothing. Throws if the result would be invalid. */
export async function reviewDraft(
  transaction: LogTransaction,
  change: Pick<Review, 'zone' | 'draft' | 'author' | 'dryRun'>,
): Promise<Review> {
  const { zone, draft, author } = change;
  const { records = [] } = draft;
  const growth = await growthOf(records);
  const next = nextState(zone, draft, growth, author);
  if (!isBundle(zone.name)) checkZoneSize(next);
  checkSignable(next);
  // A pool that the zone already has may stay, even when its last node has gone.
  const newPools = [...next.pools, ...(draft.remove_pools ?? [])].filter(
    (pool) => !zone.pools.includes(pool),
  );
  // Together, so that their statements share a round trip.
  const [content, digest] = await Promise.all([
    (isBundle(zone.name) ? reviewFiles : reviewRecords)(transaction, zone, next, draft),
    readDigest(transaction, zone),
    checkPoolsAllowed(transaction, next, draft.movesTo ? next.pools : newPools).then(() =>
      checkPoolsExist(transaction, newPools),
    ),
    checkPoolsCanSign(transaction, zone, next, draft),
    checkOrgSize(transaction, next, draft.movesTo ? { ...growth, bytes: next.size_bytes } : growth),
  ]);
  const { replacedTtls } = content;
  const notices = [...(draft.notices ?? []), ...content.notices];
  const diff = { ...content.diff, pools: diffPools(zone.pools, next.pools) };
  checkMayChangeZone(transaction.actor, draft, next, diff);
  const hasDiff = diff.pools !== null || diff.settings.length + records.length > 0;
  const raisesOnlySerial = !hasDiff && raisesSerial(zone, draft);
  if (raisesOnlySerial) notices.push(`Only the serial changes, to above ${draft.serialAbove}.`);
  const hasUnlistedChange =
    raisesOnlySerial ||
    draft.endsCertificateWait ||
    draft.movesTo !== undefined ||
    draft.dnssec !== undefined ||
    draft.authority !== undefined;
  const isNew = zone.version === 0;
  const changed = hasDiff || isNew || next.deleted || hasUnlistedChange;
  const endedBytes = next.deleted ? zone.size_bytes : growth.replacedBytes;
  const historyBytes = endedBytes + jsonBytes([next, diff, draft.certificate, draft.reason]);
  return { ...change, next, diff, changed, notices, replacedTtls, digest, historyBytes };
}
