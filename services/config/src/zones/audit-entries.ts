import { type AuditAction, listSome, shortName, type ZoneDiff } from '@tidemark/contracts';
import { isFirstVersion } from '@tidemark/core';
import { audit } from '../audit/store.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Draft } from './drafts.ts';
import type { ZoneRow } from './zone-store.ts';

const LISTED_SETTINGS = 20;

function describeSetting({ name, before, after }: ZoneDiff['settings'][number]): string {
  const isLong = name === 'acme_challenge' || Array.isArray(after);
  return isLong ? name : `${name} ${before ?? 'none'} → ${after ?? 'none'}`;
}

/** Names records without their values, since a TXT record can hold a secret. */
export function summariseDiff({
  settings,
  pools,
  records,
  record_sets,
  files = [],
}: ZoneDiff): string[] {
  const keys = records.map(({ name, type }) => `${name}/${type}`);
  const total = record_sets.added + record_sets.changed + record_sets.removed;
  const changes = [...new Set(settings.map(describeSetting))];
  const unlisted = changes.length - LISTED_SETTINGS;
  const listPools = (names: string[]): string => names.join(',') || 'none';
  return [
    ...changes.slice(0, LISTED_SETTINGS),
    ...(unlisted > 0 ? [`${unlisted} more changes of settings`] : []),
    ...(pools ? [`pools ${listPools(pools.before)} → ${listPools(pools.after)}`] : []),
    ...(total > 0 ? [listSome(keys, 10, total)] : []),
    ...(files.length > 0
      ? [
          listSome(
            files.map(({ path }) => path),
            10,
          ),
        ]
      : []),
  ];
}

function actionOf(draft: Draft, next: ZoneRow): AuditAction {
  const { deleted, rolledBackTo, certificate } = draft;
  if (draft.movesTo) return 'zone.moved';
  if (draft.isRestored) return 'zone.restored';
  if (isFirstVersion(next)) return 'zone.created';
  if (deleted) return 'zone.deleted';
  if (rolledBackTo) return 'zone.rolled_back';
  if (!certificate) return 'zone.changed';
  return certificate.source === 'acme' ? 'certificate.issued' : 'certificate.uploaded';
}

export function auditVersion(
  transaction: LogTransaction,
  draft: Draft,
  next: ZoneRow,
  diff: ZoneDiff,
): void {
  // A new zone's diff lists every default.
  const shown = isFirstVersion(next) ? { ...diff, settings: [] } : diff;
  audit(transaction, {
    action: actionOf(draft, next),
    subject: shortName(next.name),
    orgId: next.org_id,
    details: [
      `version ${next.version}`,
      ...summariseDiff(shown),
      draft.rolloutId && `rollout ${draft.rolloutId}`,
      draft.skippedRollout && 'skipped the required rollout',
      draft.reason && `reason: ${draft.reason}`,
    ],
  });
}

/** For what only Route 53 clients see, which has no versions. */
export function auditAnnotation(
  transaction: LogTransaction,
  { name, org_id }: ZoneRow,
  detail: string,
): void {
  audit(transaction, { action: 'zone.annotated', subject: name, orgId: org_id, details: [detail] });
}
