import type { RecordDiff, RecordSet } from '@tidemark/contracts';
import { DIGEST_OF_NO_RECORDS, fullOwnerName, keyOf } from '@tidemark/dns';
import { nowSeconds } from '@tidemark/dns-transport';
import {
  hashName,
  isSigned,
  NEVER_SIGNED,
  offeredKeys,
  type SignedSet,
  type SigningResult,
  signZone,
} from '@tidemark/dnssec';
import { prepared } from '../../database/prepared.ts';
import type { LogTransaction } from '../../log/log-writer.ts';
import { readAuthority } from '../authority.ts';
import { toggleSets } from '../digests.ts';
import { readVersion } from '../record-store.ts';
import { servedZone } from '../served-zone.ts';
import { runInSlices } from '../time-slices.ts';
import { readZoneById, type ZoneRow } from '../zone-store.ts';
import { readKeyPairs } from './key-store.ts';
import { affectedNames, readDecidingSets } from './scope.ts';
import {
  endAllSignedSets,
  endSigning,
  readAllSigned,
  readSignedNear,
  readSigning,
  readTrialSignatures,
  type Signing,
  saveSigning,
  writeSignedSets,
} from './signed-store.ts';

/** A rollout's trial has the zone's serial plus this, so serials rise by more. */
export const TRIAL_SERIAL_OFFSET = 1;
/** Past this, reading the whole zone is quicker than looking each name up. */
const MOST_EDITS_LOOKED_UP = 2000;

interface Trial {
  id: string;
  records: RecordDiff[];
}

/** The zone's rows are as `zone` says, and `trial` goes on top. With null for `names`, all of it is looked at. */
async function sign(
  transaction: LogTransaction,
  zone: ZoneRow,
  apex: Pick<Signing, 'serial' | 'authority'>,
  names: Set<string> | null,
  trial: RecordDiff[] = [],
  spare: SignedSet[] = [],
): Promise<SigningResult & { signed: SignedSet[] }> {
  const { id, name, version, challenges } = zone;
  const state = zone.dnssec ?? NEVER_SIGNED;
  const wanted = names && [...names];
  const hashes = wanted?.map((owner) => hashName(fullOwnerName(owner, name))) ?? [];
  const [stored, signed, keys] = await Promise.all([
    wanted
      ? readDecidingSets(transaction, id, wanted, trial)
      : readVersion(transaction, id, version),
    wanted ? readSignedNear(transaction, id, wanted, hashes) : readAllSigned(transaction, id),
    readKeyPairs(transaction, id, state.keys),
  ]);
  const sets = servedZone(stored, { trial, challenges, apex });
  const input = { zone: name, keys, offered: offeredKeys(state), names, sets, signed, spare };
  return { ...(await runInSlices(signZone({ ...input, nowSeconds: nowSeconds() }))), signed };
}

async function totalsAfter(
  before: Pick<Signing, 'digest' | 'set_count' | 'expires'>,
  { ended, begun }: SigningResult,
): Promise<typeof before> {
  return {
    digest: await toggleSets(before.digest, [...ended, ...begun]),
    set_count: before.set_count + begun.length - ended.length,
    expires: Math.min(before.expires, firstExpiryOf(begun)),
  };
}

function firstExpiryOf(sets: SignedSet[]): number {
  return sets.reduce((first, { expires }) => Math.min(first, expires ?? Infinity), Infinity);
}

function toDiffs({ ended, begun }: SigningResult): RecordDiff[] {
  const diffs = new Map<string, RecordDiff>();
  function put(side: 'before' | 'after', { name, type, ttl, content }: RecordSet): void {
    const key = keyOf({ name, type });
    const diff = diffs.get(key) ?? { name, type, before: null, after: null };
    diffs.set(key, { ...diff, [side]: { ttl, content } });
  }
  for (const set of ended) put('before', set);
  for (const set of begun) put('after', set);
  return [...diffs.values()];
}

/** The zone must be locked, and signed as `base` says. */
async function signTrialOn(
  transaction: LogTransaction,
  zone: ZoneRow,
  base: Signing,
  { id, records }: Trial,
  spare: SignedSet[] = [],
): Promise<void> {
  if (records.length === 0) return;
  const names = await affectedNames(transaction, zone.id, records, zone.challenges ?? []);
  const apex = { serial: base.serial + TRIAL_SERIAL_OFFSET, authority: base.authority };
  const result = await sign(transaction, zone, apex, names, records, spare);
  const totals = await totalsAfter(base, result);
  saveSigning(
    transaction,
    { ...base, ...totals, rollout_id: id, trial: toDiffs(result) },
    result.begun,
  );
}

export async function signTrial(
  transaction: LogTransaction,
  zone: ZoneRow,
  trial: Trial,
): Promise<void> {
  if (!isSigned(zone.dnssec)) return;
  // The abort of the rollout that it replaces may have raised the serial.
  const row = await readZoneById(transaction, zone.id);
  const base = await readSigning(transaction, zone.id, row?.serial);
  if (base) await signTrialOn(transaction, zone, base, trial);
}

/**
 * Signs a zone whose serial has changed, after its records are written. It looks only at what the
 * edits affect, unless the keys have changed or `edits` is 'all'.
 */
export async function signSerial(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
  edits: RecordDiff[] | 'all',
  { endsTrial = false } = {},
): Promise<void> {
  const { id, dnssec, serial } = next;
  if (serial === null || serial === zone.serial) return;
  if (!isSigned(dnssec) || next.deleted) {
    if (!isSigned(zone.dnssec)) return;
    endSigning(transaction, id, zone.serial);
    endAllSignedSets(transaction, id, serial);
    return;
  }

  const challenges = [...(zone.challenges ?? []), ...(next.challenges ?? [])];
  const isSmall = edits !== 'all' && edits.length <= MOST_EDITS_LOOKED_UP;
  const [previous, authority, [trial], affected] = await Promise.all([
    readSigning(transaction, id, zone.serial),
    next.authority ?? readAuthority(transaction, transaction.settings),
    transaction.rows<Trial>(
      prepared('SELECT id, records FROM rollouts WHERE zone_id = $1 AND is_active'),
      [id],
    ),
    isSmall ? affectedNames(transaction, id, edits, challenges) : null,
  ]);
  const key_ids = dnssec.keys.map((key) => key.id);
  const goesOn = previous && String(previous.key_ids) === String(key_ids);
  const names = goesOn && previous.expires > nowSeconds() ? affected : null;
  const result = await sign(transaction, next, { serial, authority }, names);

  const ended = new Set(result.ended);
  const before =
    names && previous
      ? previous
      : {
          digest: previous?.digest ?? DIGEST_OF_NO_RECORDS,
          set_count: result.signed.length,
          expires: firstExpiryOf(result.signed.filter((set) => !ended.has(set))),
          renewed_serial: serial,
        };
  const signing = {
    ...{ zone_id: id, serial, rollout_id: null, authority, key_ids, trial: null },
    ...(await totalsAfter(before, result)),
    renewed_serial: before.renewed_serial,
  };
  endSigning(transaction, id, zone.serial);
  saveSigning(transaction, signing);
  await writeSignedSets(transaction, signing, result);
  if (!trial || endsTrial) return;
  const spare = await readTrialSignatures(transaction, id, zone.serial, trial.id);
  await signTrialOn(transaction, next, signing, trial, spare);
}
