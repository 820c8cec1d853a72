import type { DnssecStage } from '@tidemark/contracts';
import {
  inStage,
  isSigned,
  nextStep,
  type Observation,
  RENEW_SECONDS,
  type Step,
  waitsOf,
} from '@tidemark/dnssec';
import { isProblem, type Logger, ProblemError } from '@tidemark/runtime';
import pMap from 'p-map';
import type { Lease } from '../database/lease.ts';
import { SYSTEM } from '../log/actor.ts';
import type { CertificateParts as Parts } from '../parts.ts';
import { raiseSerial } from '../zones/serials.ts';
import { readSigning } from '../zones/signing/signed-store.ts';
import { keepAlive } from '../zones/time-slices.ts';
import { lockZoneById, readZoneById, type ZoneRow } from '../zones/zone-store.ts';
import { type Check, type Notes, readCheck } from './checks.ts';
import { findOwnChildren, findOwnParent, keepDelegation } from './delegations.ts';
import { askResolvers, beginNotes, judgeNodes, observeOwnParent } from './observe.ts';
import { stateOf } from './review.ts';

const LOOK_FOR_WORK_MS = 250;
const ZONES_PER_ROUND = 50;
const ZONES_AT_ONCE = 3;
const RETRY_MS = 5000;
/** A wait is checked ever more seldom, up to these. */
const CHECK_MS = {
  least: 250,
  nodes: 10_000,
  ttl: 60_000,
  parent: 300_000,
  ds_ttl: 300_000,
  rest: 3_600_000,
};

/** Renews what is due, and notes what the nodes have confirmed. Returns how soon to look again. */
async function keepSignatures(parts: Parts, zone: ZoneRow, check: Check): Promise<number> {
  const { database, log, propagation } = parts;
  const signing = await readSigning(database, zone.id, zone.serial);
  const dueInMs = ((signing?.expires ?? 0) - RENEW_SECONDS) * 1000 - Date.now();
  if (!signing || dueInMs <= 0) {
    await log.write(SYSTEM, async (transaction) => {
      const locked = await lockZoneById(transaction, zone.id);
      if (!locked || locked.deleted) return;
      await keepAlive(transaction, () => raiseSerial(transaction, zone.id, 0, 'all'));
    });
    return CHECK_MS.least;
  }

  const validUntil = new Date(signing.expires * 1000);
  if (check.confirmed_until.getTime() === validUntil.getTime()) return dueInMs;
  const serial = signing.renewed_serial;
  const { behind } = await propagation.ask('serial-nodes', { zoneId: zone.id, serial });
  if (behind.length > 0)
    return Math.max(CHECK_MS.least, Math.min(CHECK_MS.ttl, ageMsOf(serial) / 10));
  const sql =
    'UPDATE dnssec_checks SET confirmed_until = $2 WHERE zone_id = $1 AND isfinite(confirmed_until)';
  await database.rows(sql, [zone.id, validUntil]);
  return dueInMs;
}

/** A serial is about the time at which it was issued. */
function ageMsOf(serial: number): number {
  return Math.abs(Date.now() - serial * 1000);
}

async function observeParent(
  parts: Parts,
  zone: ZoneRow,
  parent: ZoneRow | null,
): Promise<Pick<Observation, 'parent'> & Pick<Notes, 'witness'>> {
  const { dnssecResolvers: resolvers } = parts.settings;
  if (!waitsOf(stateOf(zone).stage).includes('parent')) return { parent: null };
  if (parent)
    return { witness: 'own_zone', parent: await observeOwnParent(parts, parent.id, zone) };
  if (resolvers.length === 0) return { parent: null };
  return { witness: 'resolvers', parent: await askResolvers(resolvers, zone) };
}

/** The stage is entered only from the very state that was judged. */
async function enter(
  { changeZone }: Parts,
  zone: ZoneRow,
  stage: DnssecStage,
  notes: Notes,
): Promise<void> {
  await changeZone({
    actor: SYSTEM,
    zone: { zone: zone.id },
    bypassesRollouts: true,
    intent: {
      kind: 'draft',
      async draft(locked, transaction) {
        const present = (await readCheck(transaction, zone.id))?.notes;
        if (present?.sinceMs !== notes.sinceMs) return {};
        return {
          dnssec: { state: inStage(stateOf(locked), stage) },
          reason: 'The next DNSSEC stage',
        };
      },
    },
  });
}

/** Null if the zone has gone on to another stage since it was read. */
function noteStep(
  { database }: Parts,
  zone: ZoneRow,
  begun: Notes,
  seen: Observation,
  shown: Pick<Notes, 'nodes' | 'witness'>,
): Promise<Step | null> {
  return database.transaction(async (transaction) => {
    // Read again under the lock, since a person may have confirmed meanwhile.
    const check = await readCheck(transaction, zone.id, 'FOR UPDATE');
    const sql = 'SELECT FROM zones WHERE id = $1 AND dnssec = $2';
    const isSame = (await transaction.rows(sql, [zone.id, JSON.stringify(zone.dnssec)])).length > 0;
    if (!isSame || check?.instance !== begun.instance) return null;
    const earlier = check.notes ?? begun;
    const step = nextStep(begun.stage, earlier.progress, seen);
    const wait = step.action === 'wait' ? { for: step.for, untilMs: step.untilMs } : undefined;
    const isParentBehind = seen.parent?.isReady === false;
    const notes: Notes = { ...earlier, ...shown, progress: step.progress, wait, isParentBehind };
    const update = 'UPDATE dnssec_checks SET notes = $2 WHERE zone_id = $1';
    transaction.send(update, [zone.id, JSON.stringify(notes)]);
    return step;
  });
}

/** Returns how soon to look again. */
async function takeStep(
  parts: Parts,
  zone: ZoneRow,
  check: Check,
  parent: ZoneRow | null,
): Promise<number> {
  const { database, propagation } = parts;
  const { stage } = stateOf(zone);
  if (waitsOf(stage).length === 0) return CHECK_MS.rest;
  // Read again, for the serial that has its children's delegations.
  const notes =
    check.notes ??
    (await beginNotes(database, (await readZoneById(database, zone.id)) ?? zone, check));
  const nodes = await propagation.ask('serial-nodes', { zoneId: zone.id, serial: notes.serial });
  const { witness, ...observed } = await observeParent(parts, zone, parent);
  const seen = { ...observed, nowMs: Date.now(), nodes: judgeNodes(nodes) };
  const step = await noteStep(parts, zone, notes, seen, { nodes, witness });
  if (step?.action === 'enter') await enter(parts, zone, step.stage, notes);
  if (step?.action !== 'wait') return CHECK_MS.least;
  const slowerMs = Math.min((seen.nowMs - notes.sinceMs) / 10, CHECK_MS[step.for]);
  return Math.min(Math.max(CHECK_MS.least, slowerMs), (step.untilMs ?? Infinity) - seen.nowMs);
}

async function checkZone(parts: Parts, id: string): Promise<number> {
  const { database } = parts;
  // The zone first: notes that are older than it are dropped, and the reverse would keep a stage's notes for the next.
  const zone = await readZoneById(database, id);
  const check = await readCheck(database, id);
  if (!zone || zone.deleted || !check) return CHECK_MS.rest;
  // Before anything that can fail for another reason.
  const renewInMs = isSigned(zone.dnssec) ? await keepSignatures(parts, zone, check) : Infinity;

  const parent = await findOwnParent(database, zone);
  if (parent) await keepDelegation(parts, parent, zone);
  for (const child of isSigned(zone.dnssec) ? await findOwnChildren(database, zone) : [])
    await keepDelegation(parts, zone, child);
  return Math.min(renewInMs, await takeStep(parts, zone, check, parent));
}

/** Each is put off first, so that one which fails is tried later, and a wake-up meanwhile is not lost. */
async function checkDue(parts: Parts, logger: Logger): Promise<void> {
  const { database } = parts;
  const claimedAt = new Date(Date.now() + RETRY_MS);
  const due = await database.rows<{ zone_id: string }>(
    `UPDATE dnssec_checks SET due_at = $2 WHERE zone_id = ANY(ARRAY(
       SELECT zone_id FROM dnssec_checks WHERE due_at <= now() ORDER BY due_at LIMIT $1 FOR UPDATE SKIP LOCKED))
     RETURNING zone_id`,
    [ZONES_PER_ROUND, claimedAt],
  );
  async function run({ zone_id: id }: { zone_id: string }): Promise<void> {
    const outcome = await checkZone(parts, id).then(
      (delayMs) => ({ delayMs, error: null }),
      (error: unknown) => {
        if (isProblem(error, 'unavailable')) return { delayMs: RETRY_MS, error: null };
        logger.warn({ zone: id, error: String(error) }, "cannot check a zone's DNSSEC");
        const text = error instanceof ProblemError ? error.message : "see the config service's log";
        return { delayMs: CHECK_MS.ttl, error: text };
      },
    );
    await database.rows(
      `UPDATE dnssec_checks SET error = $4, due_at = CASE WHEN due_at = $2 THEN now() + $3 * interval '1 ms' ELSE due_at END
       WHERE zone_id = $1`,
      [id, claimedAt, outcome.delayMs, outcome.error],
    );
  }
  await pMap(due, run, { concurrency: ZONES_AT_ONCE });
}

export function startDnssecWork(parts: Parts, lease: Lease, logger: Logger): void {
  lease.run({ task: 'keep zones signed', everyMs: LOOK_FOR_WORK_MS }, () =>
    checkDue(parts, logger),
  );
}
