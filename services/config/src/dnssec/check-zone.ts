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
import { SYSTEM } from '../log/actor.ts';
import type { CertificateParts as Parts } from '../parts.ts';
import { raiseSerial } from '../zones/serials.ts';
import { readSigning } from '../zones/signing/signed-store.ts';
import { keepAlive } from '../zones/time-slices.ts';
import { lockZoneById, readZoneById, type ZoneRow } from '../zones/zone-store.ts';
import { type Check, type Notes, readCheck } from './checks.ts';
import { findUndelegated, keepDelegation } from './delegations.ts';
import { askResolvers, beginNotes, judgeNodes, observeOwnParent } from './observe.ts';
import { findOwnParent } from './own-parent.ts';
import { stateOf } from './review.ts';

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
      const logSerial = await keepAlive(transaction, () =>
        raiseSerial(transaction, zone.id, { renews: true }),
      );
      logSerial();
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
  const asked = resolvers.length > 0 ? await askResolvers(resolvers, zone) : null;
  // A parent here may not be the one that resolvers reach, so they can overrule it.
  if (parent && asked?.isReady !== false)
    return { witness: 'own_zone', parent: await observeOwnParent(parts, parent.id, zone) };
  return resolvers.length > 0
    ? { witness: parent ? 'own_zone' : 'resolvers', parent: asked }
    : { parent: null };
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
  const isLeaving = stage === 'removing_ds' || stage === 'unsigning';
  const question = { zoneId: zone.id, serial: notes.serial, skipsUnable: isLeaving };
  const nodes = await propagation.ask('serial-nodes', question);
  const { witness, ...observed } = await observeParent(parts, zone, parent);
  const seen = { ...observed, nowMs: Date.now(), nodes: judgeNodes(nodes, isLeaving) };
  const step = await noteStep(parts, zone, notes, seen, { nodes, witness });
  if (step?.action === 'enter') await enter(parts, zone, step.stage, notes);
  if (step?.action !== 'wait') return CHECK_MS.least;
  const slowerMs = Math.min((seen.nowMs - notes.sinceMs) / 10, CHECK_MS[step.for]);
  return Math.min(Math.max(CHECK_MS.least, slowerMs), (step.untilMs ?? Infinity) - seen.nowMs);
}

/** Returns how soon to look again. */
export async function checkZone(parts: Parts, id: string): Promise<number> {
  const { database } = parts;
  // The zone first: notes that are older than it are dropped, and the reverse would keep a stage's notes for the next.
  const zone = await readZoneById(database, id);
  const check = await readCheck(database, id);
  if (!zone || zone.deleted || !check) return CHECK_MS.rest;
  // Before anything that can fail for another reason.
  const renewInMs = isSigned(zone.dnssec) ? await keepSignatures(parts, zone, check) : Infinity;

  const parent = await findOwnParent(parts, zone);
  if (parent) await keepDelegation(parts, parent, zone);
  const failures: unknown[] = [];
  for (const child of isSigned(zone.dnssec) ? await findUndelegated(database, zone) : [])
    await keepDelegation(parts, zone, child).catch((error) => failures.push(error));
  // A first DS would break the child that cannot be delegated. Later stages make nothing worse.
  const isHeld = failures.length > 0 && stateOf(zone).stage === 'signing';
  const stepInMs = isHeld ? 0 : await takeStep(parts, zone, check, parent);
  if (failures.length > 0) throw failures[0];
  return Math.min(renewInMs, stepInMs);
}
