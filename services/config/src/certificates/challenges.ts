import { type ChangeResult, LIMITS } from '@tidemark/contracts';
import { selfAndParents } from '@tidemark/dns';
import { invalid, notFound, ProblemError, type Verdict } from '@tidemark/runtime';
import { pause } from '@tidemark/timing';
import type { Queries } from '../database/database.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { CertificateParts, Stores } from '../parts.ts';
import { commitReviewed, reviewDraft } from '../zones/commit.ts';
import type { Draft } from '../zones/drafts.ts';
import { type Challenge, lockZoneById, type ZoneRow } from '../zones/zone-store.ts';

export const ACME_AUTHOR = 'acme';
const CHALLENGE_LIFE_MS = 3_600_000;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

export type Wanted = Omit<Challenge, 'expiresAtMs'>;

export function isSameChallenge(a: Wanted, b: Wanted): boolean {
  return a.name === b.name && a.value === b.value;
}

/** A version that is none of the owner's edits, so neither a policy nor a rollout has a say in it. */
export function commitForAcme(
  { log, settings }: Stores,
  { zoneId, author }: { zoneId: string; author: string },
  draftOf: (zone: ZoneRow, transaction: LogTransaction) => Promise<Draft>,
): Promise<ChangeResult> {
  return log.write(async (transaction) => {
    const zone = await lockZoneById(transaction, zoneId);
    if (!zone || zone.deleted) throw notFound('zone', zoneId);
    const draft = await draftOf(zone, transaction);
    const review = await reviewDraft(transaction, zone, draft, author);
    const options = { author, dryRun: false, versionsKept: settings.versionsKept };
    return commitReviewed(transaction, zone, draft, review, options);
  });
}

export function draftWithout(zone: ZoneRow, isDone: (challenge: Challenge) => boolean): Draft {
  const challenges = (zone.challenges ?? []).filter((challenge) => !isDone(challenge));
  return { challenges, reason: 'Clean up ACME challenges' };
}

/** No edge would answer for a name with a CNAME, or below a delegation. */
async function checkAnswerable(database: Queries, zone: ZoneRow, wanted: Wanted[]): Promise<void> {
  const names = wanted.map(({ name }) => name);
  const [set] = await database.rows<{ name: string; type: string }>(
    `SELECT name, type FROM record_sets WHERE zone_id = $1 AND until_version IS NULL AND name <> '@'
       AND (type = 'CNAME' AND name = ANY($2) OR type = 'NS' AND name = ANY($3)) LIMIT 1`,
    [zone.id, names, names.flatMap(selfAndParents)],
  );
  if (!set) return;
  const message = `the record ${set.name}/${set.type} of ${zone.name} would hide the challenge`;
  throw invalid([{ field: 'fqdn', message }]);
}

async function draftWith(database: Queries, zone: ZoneRow, wanted: Wanted[]): Promise<Draft> {
  await checkAnswerable(database, zone, wanted);
  const isReplacing = wanted.some(({ isOwn }) => isOwn);
  const kept = (zone.challenges ?? []).filter(
    (old) => !(isReplacing && old.isOwn) && !wanted.some((each) => isSameChallenge(each, old)),
  );
  const expiresAtMs = Date.now() + CHALLENGE_LIFE_MS;
  const challenges = [...kept, ...wanted.map((each) => ({ ...each, expiresAtMs }))];
  if (challenges.length > LIMITS.challengesPerZone) {
    const detail = `A zone can have at most ${LIMITS.challengesPerZone} ACME challenges at once.`;
    throw new ProblemError('limit_exceeded', detail);
  }
  return { challenges, reason: 'Serve ACME challenges' };
}

export interface Presentation {
  zoneId: string;
  author: string;
  wanted: Wanted[];
  ignoreOffline: boolean;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Adds the challenges to the zone. Returns the verdict once it is yes, or when the time is up. */
export async function present(
  parts: CertificateParts,
  presentation: Presentation,
): Promise<Verdict> {
  const { zoneId, wanted, ignoreOffline, timeoutMs, signal } = presentation;
  const add = async (): Promise<string> => {
    const draftOf = (zone: ZoneRow, database: Queries): Promise<Draft> =>
      draftWith(database, zone, wanted);
    return (await commitForAcme(parts, presentation, draftOf)).change_id ?? '';
  };
  const deadlineMs = performance.now() + timeoutMs;
  let changeId = await add();
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 1.5, LONGEST_PAUSE_MS)) {
    await pause(pauseMs, signal);
    const verdict = await parts.propagation.ask('verdict', { zoneId, changeId, ignoreOffline });
    const isOver = performance.now() > deadlineMs || signal.aborted;
    if (verdict.outcome === 'done' || isOver) return verdict;
    // A rollback keeps the challenges and a restore may not. Either way the latest version is the one to await.
    if (verdict.outcome === 'superseded' || verdict.outcome === 'deleted') changeId = await add();
  }
}

/** Null when every node serves the challenges. A zone with no pools is propagated, but served nowhere. */
export function whyNotServed({ outcome, confirmed, behind }: Verdict): string | null {
  if (outcome === 'done' && confirmed > 0) return null;
  return behind ? `The challenge has not reached ${behind}.` : 'No node serves the zone.';
}

/** For those that nobody has cleaned up. */
export async function removeExpiredChallenges(stores: Stores): Promise<void> {
  const zones = await stores.database.rows<{ id: string }>(
    `SELECT id FROM zones WHERE challenges IS NOT NULL AND NOT deleted AND EXISTS (
       SELECT FROM jsonb_array_elements(challenges) each WHERE (each->>'expiresAtMs')::bigint < $1)`,
    [Date.now()],
  );
  for (const { id } of zones) {
    await commitForAcme(stores, { zoneId: id, author: ACME_AUTHOR }, async (zone) =>
      draftWithout(zone, ({ expiresAtMs }) => expiresAtMs < Date.now()),
    );
  }
}
