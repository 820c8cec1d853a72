import { randomUUID } from 'node:crypto';
import {
  LIMITS,
  type RecordDiff,
  ROLLOUT_CAPABILITIES,
  type Rollout,
  requiredCapabilities,
  type StartRollout,
  shortName,
  withDefaults,
} from '@tidemark/contracts';
import type { Moment, RolloutSubject } from '@tidemark/core';
import { keyOf } from '@tidemark/dns';
import { invalid, ProblemError } from '@tidemark/runtime';
import { audit } from '../audit/store.ts';
import { jsonBytes } from '../database/paging.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { checkMaySteer } from '../tokens/limits.ts';
import { summariseDiff } from '../zones/audit-entries.ts';
import type { Review } from '../zones/change.ts';
import { saveContents } from '../zones/file-store.ts';
import { findChangeId } from '../zones/history-store.ts';
import { readTrialTtl } from '../zones/replaced-ttls.ts';
import { raiseSerial, raisesSerial } from '../zones/serials.ts';
import { signTrial } from '../zones/signing/sign.ts';
import { checkHistorySize, readOrgSize } from '../zones/sizes.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { isDnsOnly, resolveChecks } from './checks.ts';
import { describeRollout } from './describe.ts';
import { countActiveRollouts, findActiveEdits, findRollout, insertRollout } from './store.ts';
import { hasServedRecords, logAbort } from './transitions.ts';

const UNLOGGED = { revision: 0, mark: '', previousMark: '' };

function checkSize(records: RecordDiff[]): void {
  const { recordSetsPerRollout, rolloutDiffBytes } = LIMITS;
  if (records.length <= recordSetsPerRollout && jsonBytes(records) <= rolloutDiffBytes) return;
  const message = `a rollout can change ${recordSetsPerRollout} record sets and ${rolloutDiffBytes} bytes at most`;
  throw invalid([{ field: 'changes', message }], 'limit_exceeded');
}

/** The id of the zone's active rollout, which the new one is to replace. */
async function findReplaced(
  transaction: LogTransaction,
  zone: ZoneRow,
  { replace }: StartRollout,
): Promise<string | undefined> {
  const active = await findActiveEdits(transaction, zone.id);
  if (active && !replace) {
    const detail = `${zone.name} has a rollout under way (${active.id}). Wait for it, abort it, or use --replace (replace: true).`;
    throw new ProblemError('rollout_in_progress', detail);
  }
  if (active) checkMaySteer(transaction.actor, active);
  const limit = LIMITS.activeRolloutsPerOrg;
  if (!active && (await countActiveRollouts(transaction, zone.org_id)) >= limit) {
    throw new ProblemError(
      'limit_exceeded',
      `An organisation can have ${limit} rollouts under way at most.`,
    );
  }
  return active?.id;
}

/** Logs a rollout with no wave yet: propagation picks the nodes. The zone must be locked. */
export async function startRollout(
  transaction: LogTransaction,
  review: Review,
  request: StartRollout,
): Promise<Rollout> {
  const { zone, draft, author, dryRun, next, diff } = review;
  const { records = [] } = draft;
  checkSize(records);
  checkHistorySize(await readOrgSize(transaction, transaction.settings, zone.org_id));
  if (diff.settings.length + records.length === 0) {
    const field = (['settings', 'files'] as const).find((name) => request[name]) ?? 'changes';
    throw invalid([
      {
        field,
        message: `would leave ${shortName(zone.name)} as it is, so there is nothing to roll out`,
      },
    ]);
  }
  const checks = await resolveChecks(transaction, review, request.checks);
  const replacedId = await findReplaced(transaction, zone, request);

  const ttlSeconds = diff.files ? undefined : await readTrialTtl(transaction, zone, records);

  const id = randomUUID();
  const subject = (started: Moment): RolloutSubject => ({
    kind: 'rollout',
    id,
    orgId: zone.org_id,
    zoneId: zone.id,
    baseVersion: zone.version,
    plan: {
      waves: request.waves,
      bakeMs: request.bake,
      manual: request.manual,
      checks,
      prefersChecks: diff.settings.length + checks.length > 0,
      requires: [
        ROLLOUT_CAPABILITIES.trials,
        ...requiredCapabilities(next.settings, next.split_txt_count),
      ],
      isDnsOnly: isDnsOnly(review),
    },
    addedBytes: next.size_bytes - zone.size_bytes,
    ttlSeconds,
    state: 'running',
    why: null,
    started,
    ended: null,
    version: null,
    waves: [],
    controls: [],
    isResumed: false,
    excused: [],
    deleted: false,
  });
  const changedSettings = diff.settings.map(({ name }) => name);
  const fields = {
    author,
    reason: request.reason || null,
    settings: Object.fromEntries(
      Object.entries(withDefaults(next.settings)).filter(([name]) =>
        changedSettings.includes(name),
      ),
    ),
    record_keys: records.map(keyOf),
    added_records: next.record_count - zone.record_count,
    diff,
    node_names: {},
    awaited: [],
    change_id: null,
    progress: {},
  };
  const replacing = replacedId ? [`It aborts rollout ${replacedId}.`] : [];
  const extras = { dry_run: dryRun, notices: [...review.notices, ...replacing] };
  if (dryRun) {
    const now = { ...UNLOGGED, atMs: Date.now() };
    return {
      ...describeRollout({ ...fields, entry: { ...now, ...subject(now) } }, zone.name),
      ...extras,
      base_change_id: await findChangeId(transaction, zone.id, zone.version),
    };
  }

  const replaced =
    replacedId && (await findRollout(transaction, zone.id, replacedId, 'FOR UPDATE'));
  const needsSerial = raisesSerial(zone, draft) || (replaced && hasServedRecords(replaced));
  const raise = { above: draft.serialAbove, endsTrial: true };
  const logSerial = needsSerial && (await raiseSerial(transaction, zone.id, raise));
  await signTrial(transaction, zone, { id, records });
  if (replaced) await logAbort(transaction, replaced, `${author} replaced it with rollout ${id}`);
  if (logSerial) logSerial();
  audit(transaction, {
    action: 'rollout.started',
    subject: shortName(zone.name),
    orgId: zone.org_id,
    details: [`rollout ${id}`, ...summariseDiff(diff), fields.reason && `reason: ${fields.reason}`],
  });
  const fileBytes = (diff.files ?? []).reduce((sum, { after }) => sum + (after?.size ?? 0), 0);
  transaction.history.noteGrowth(zone.org_id, review.historyBytes + jsonBytes(records) + fileBytes);
  saveContents(transaction, zone.id, draft.contents);
  const row = { ...fields, entry: await transaction.append(subject) };
  insertRollout(transaction, row, records);
  return { ...describeRollout(row, zone.name), ...extras };
}
