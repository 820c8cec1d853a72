import { type ChangeResult, DEFAULT_SETTINGS, isBundle, LIMITS } from '@tidemark/contracts';
import { keyOf } from '@tidemark/dns';
import { invalid, ProblemError } from '@tidemark/runtime';
import type { LogTransaction } from '../log/log-writer.ts';
import { readPolicy } from '../rollouts/policy.ts';
import { findActiveEdits, findRollout, type RolloutEdits } from '../rollouts/store.ts';
import { logAbort } from '../rollouts/transitions.ts';
import { checkMaySteer } from '../tokens/limits.ts';
import type { Review } from '../zones/change.ts';
import { hasDnameAbove } from '../zones/dnames.ts';
import type { Draft } from '../zones/drafts.ts';
import { parseKey } from '../zones/input.ts';
import { serialAfter } from '../zones/serials.ts';
import { commit } from './commit.ts';
import { findPathClash } from './review-files.ts';

/** Commits a change that is not staged: the policy must allow it, and it aborts a rollout in its way. */
export async function commitBesideRollouts(
  transaction: LogTransaction,
  review: Review,
): Promise<ChangeResult> {
  const { zone, next, author } = review;
  const [rollout, skippedRollout] = await Promise.all([
    findActiveEdits(transaction, zone.id),
    checkPolicy(transaction, review),
  ]);
  const draft = { ...review.draft, skippedRollout };
  const conflict = rollout && findConflict(rollout, review);
  if (!conflict) return commit(transaction, { ...review, draft });

  checkMaySteer(transaction.actor, rollout);
  // A version even if it alters nothing else, so that a wait for it is a wait for the trial to go.
  const reason = draft.reason || (review.changed ? undefined : `Aborts rollout ${rollout.id}`);
  const aborting = {
    ...review,
    draft: { ...draft, reason },
    next: isBundle(zone.name)
      ? next
      : { ...next, serial: Math.max(next.serial ?? 0, serialAfter(zone.serial)) },
    changed: true,
    notices: [...review.notices, `This aborts rollout ${rollout.id}, since it ${conflict}.`],
  };
  // First in the log, so that no node confirms this version with the trial still on top of it.
  return commit(transaction, aborting, async () => {
    const row = await findRollout(transaction, zone.id, rollout.id, 'FOR UPDATE');
    await logAbort(transaction, row, `Version ${next.version}, by ${author}, ${conflict}`);
  });
}

/** True when the change goes through only because it says `now`. */
async function checkPolicy(
  transaction: LogTransaction,
  { zone, draft, diff }: Review,
): Promise<boolean> {
  if (draft.now && !draft.reason?.trim()) {
    throw invalid([
      { field: 'reason', message: 'is needed with --now (now: true), for the history' },
    ]);
  }
  // The diff also lists a new certificate, which cannot be staged. Nor can DNSSEC.
  const changesSettings = diff.settings.some(
    ({ name }) => name in DEFAULT_SETTINGS && name !== 'dnssec',
  );
  if (zone.version === 0 || draft.rolledBackTo || !(changesSettings || diff.files?.length))
    return false;
  const policy = await readPolicy(transaction, { table: 'zones', id: zone.id, orgId: zone.org_id });
  if (!policy.in_force) return false;
  if (draft.now) return true;

  const holder = policy.require_rollouts ? zone.name : `The organisation of ${zone.name}`;
  const detail =
    `${holder} requires a rollout for changes of ${diff.files ? 'files' : 'settings'}. ` +
    'Use --rollout (POST …/rollouts), or --now with a --reason (now: true).';
  throw new ProblemError('rollout_required', detail);
}

function findFileConflict({ record_keys }: RolloutEdits, draft: Draft): string | null {
  if (draft.replacesRecords) return 'replaces all files';
  const trialPaths = record_keys.map((key) => parseKey(key).name);
  const paths = (draft.edited ?? []).map(({ name }) => name);
  const shared = paths.find((path) => trialPaths.includes(path));
  if (shared) return `also changes ${shared}`;
  return paths.length > 0 && findPathClash([...trialPaths, ...paths])
    ? 'has a path that clashes with one of its own'
    : null;
}

/** What the change does that the rollout cannot survive, to follow "it …". Null if nothing. */
function findConflict(rollout: RolloutEdits, { draft, next }: Review): string | null {
  if (draft.deleted) return 'deletes the zone';
  if (draft.rolledBackTo) return `rolls back to version ${draft.rolledBackTo.version}`;
  // By what was asked and not by the diff: asking for the old value is a conflict too.
  const setting = Object.keys(draft.settings ?? {}).find((name) => name in rollout.settings);
  if (setting) return `also sets ${setting}`;
  const { tls, origin, hosts } = rollout.settings;
  if (draft.certificate && (tls || origin === null || hosts))
    return 'uploads a certificate, which the trial would not serve';
  if (isBundle(next.name)) return findFileConflict(rollout, draft);
  if (draft.replacesRecords && rollout.record_keys.length > 0) return 'replaces all records';

  const { records = [], edited = records } = draft;
  const keys = new Set(rollout.record_keys);
  const shared = edited.find((key) => keys.has(keyOf(key)));
  if (shared) return `also changes ${shared.name}/${shared.type}`;

  const names = new Set(rollout.record_keys.map((key) => parseKey(key).name));
  const clash = records.find(({ name, type, after }) => {
    return after && (type === 'CNAME' ? names.has(name) : keys.has(keyOf({ name, type: 'CNAME' })));
  });
  if (clash) return `adds ${clash.name}/${clash.type}, and a CNAME can share its name with nothing`;

  const trialKeys = rollout.record_keys.map(parseKey);
  const written = records.filter(({ after }) => after);
  if (hasDnameAbove(written, trialKeys) || hasDnameAbove(trialKeys, written))
    return 'would leave records below a DNAME';

  const isTooLarge =
    next.record_count + rollout.added_records > LIMITS.recordsPerZone ||
    next.size_bytes + rollout.added_bytes > LIMITS.zoneBodyBytes;
  return isTooLarge ? "leaves no room in the zone for the rollout's records" : null;
}
