import { type ChangeResult, LIMITS } from '@tidemark/contracts';
import { APEX, ownerNameOf, type RecordKey, selfAndParents } from '@tidemark/dns';
import type { Verdict } from '@tidemark/rpc';
import { ProblemError } from '@tidemark/runtime';
import { pause } from '@tidemark/timing';
import type { Queries } from '../database/database.ts';
import { ACME } from '../log/actor.ts';
import type { CertificateParts, ChangeParts } from '../parts.ts';
import type { Drafter, ZoneChange } from '../zones/change.ts';
import type { Draft } from '../zones/drafts.ts';
import type { Challenge, ZoneRow } from '../zones/zone-store.ts';

const CHALLENGE_LIFE_MS = 3_600_000;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

export type Wanted = Omit<Challenge, 'expiresAtMs'>;

export function isSameChallenge(a: Wanted, b: Wanted): boolean {
  return a.name === b.name && a.value === b.value;
}

type Target = Pick<ZoneChange, 'actor' | 'zone'>;

/** For the control plane's own orders. */
export function asIssuer(zoneId: string): Target {
  return { actor: ACME, zone: { zone: zoneId } };
}

export function commitForAcme(
  { changeZone }: ChangeParts,
  { actor, zone }: Target,
  draft: Drafter,
): Promise<ChangeResult> {
  return changeZone({ actor, zone, intent: { kind: 'draft', draft }, bypassesRollouts: true });
}

export function draftWithout(zone: ZoneRow, isDone: (challenge: Challenge) => boolean): Draft {
  const challenges = (zone.challenges ?? []).filter((challenge) => !isDone(challenge));
  return { challenges, reason: 'Clean up ACME challenges' };
}

interface HidingSet extends RecordKey {
  /** Null for a set that only a rollout has. */
  content: string[] | null;
}

/** By challenge name, the set that keeps edges from answering for it: a CNAME there, a DNAME or a delegation. */
export async function findHidden(
  database: Queries,
  zoneId: string,
  names: string[],
): Promise<Map<string, HidingSet>> {
  // A rollout's records count too, since some nodes serve them.
  const sets = await database.rows<HidingSet>(
    `SELECT * FROM (
       SELECT name, type, content FROM record_sets WHERE zone_id = $1 AND until_version IS NULL
       UNION ALL
       SELECT staged.name, staged.type, NULL FROM rollouts, json_to_recordset(records) staged (name text, type text)
       WHERE zone_id = $1 AND is_active
     ) sets WHERE name = ANY($2) AND (type IN ('CNAME', 'DNAME') OR type = 'NS' AND name <> '@')
     ORDER BY content IS NOT NULL`,
    [zoneId, [APEX, ...names.flatMap(selfAndParents)]],
  );
  const hidden = new Map<string, HidingSet>();
  for (const name of names) {
    const above = [...selfAndParents(name), APEX];
    const set = sets.find((each) => {
      if (each.type === 'CNAME') return each.name === name;
      return above.includes(each.name) && (each.type === 'NS' || each.name !== name);
    });
    if (set) hidden.set(name, set);
  }
  return hidden;
}

async function checkAnswerable(database: Queries, zoneId: string, wanted: Wanted[]): Promise<void> {
  const names = wanted.map(({ name }) => name);
  const [set] = (await findHidden(database, zoneId, names)).values();
  if (!set) return;
  throw new ProblemError(
    'invalid_request',
    `The record ${set.name}/${set.type} would hide the challenge.`,
  );
}

/** Relative to the zone. */
export function challengeNameOf(host: string, zoneName: string): string {
  return ownerNameOf(`_acme-challenge.${host.replace(/^\*\./, '')}`, zoneName);
}

async function draftWith(database: Queries, zone: ZoneRow, wanted: Wanted[]): Promise<Draft> {
  await checkAnswerable(database, zone.id, wanted);
  const isReplaced = (old: Challenge): boolean =>
    wanted.some(
      (each) =>
        isSameChallenge(each, old) || (each.isOwn && old.isOwn && each.forZone === old.forZone),
    );
  const kept = (zone.challenges ?? []).filter((old) => !isReplaced(old));
  const expiresAtMs = Date.now() + CHALLENGE_LIFE_MS;
  const challenges = [...kept, ...wanted.map((each) => ({ ...each, expiresAtMs }))];
  if (challenges.length > LIMITS.challengesPerZone) {
    const detail = `A zone can have at most ${LIMITS.challengesPerZone} ACME challenges at once.`;
    throw new ProblemError('limit_exceeded', detail);
  }
  // Presenting the same ones again makes no version, and must extend their life all the same.
  if (zone.challenges) {
    await database.rows('UPDATE zones SET challenges = $2 WHERE id = $1', [
      zone.id,
      JSON.stringify(challenges),
    ]);
  }
  return { challenges, reason: 'Serve ACME challenges' };
}

export interface Presentation extends Target {
  wanted: Wanted[];
  ignoreOffline: boolean;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Adds the challenges to the zone. Returns the verdict once it is yes or no node is there, or when the time is up. */
export async function present(
  parts: CertificateParts,
  presentation: Presentation,
): Promise<Verdict> {
  const { wanted, ignoreOffline, timeoutMs, signal } = presentation;
  const zoneId = presentation.zone.zone;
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
    if (verdict.outcome === 'done' || verdict.outcome === 'no_nodes' || isOver) {
      // The zone may have changed during the wait.
      await checkAnswerable(parts.database, zoneId, wanted);
      return verdict;
    }
    // A rollback keeps the challenges and a restore may not. Either way the latest version is the one to await.
    if (verdict.outcome === 'superseded' || verdict.outcome === 'deleted') changeId = await add();
  }
}

/** Null when every DNS node serves the challenges. */
export function whyNotServed({ outcome, message }: Verdict): string | null {
  return outcome === 'done' ? null : `The challenge is not served everywhere. ${message}`;
}

/** For those that nobody has cleaned up. */
export async function removeExpiredChallenges(parts: ChangeParts): Promise<void> {
  const zones = await parts.database.rows<{ id: string }>(
    `SELECT id FROM zones WHERE challenges IS NOT NULL AND NOT deleted AND EXISTS (
       SELECT FROM jsonb_array_elements(challenges) each WHERE (each->>'expiresAtMs')::bigint < $1)`,
    [Date.now()],
  );
  for (const { id } of zones) {
    await commitForAcme(parts, asIssuer(id), async (zone) =>
      draftWithout(zone, ({ expiresAtMs }) => expiresAtMs < Date.now()),
    );
  }
}
