import { isBundle, LIMITS, withDefaults, type ZoneDiff } from '@tidemark/contracts';
import {
  type DnssecState,
  isSigned,
  type KeyPair,
  NEVER_SIGNED,
  turnedOff,
  withNewKeys,
  type ZoneKey,
} from '@tidemark/dnssec';
import { invalid, ProblemError } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { requireAuthority } from '../zones/authority.ts';
import type { Draft } from '../zones/drafts.ts';
import { keyDeriver } from '../zones/signing/key-store.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { guardDelegations } from './delegations.ts';

// DNSSEC's part in every change of a zone.

/** Of a DNSKEY record's data. */
const KEY_BYTES = { p256: 68, rsa2048: 266 };
const NOTICES = {
  on: 'This signs with a new key. If the parent has a DS already, use `dnssec import` instead. `dnssec show` tells the next step.',
  off: 'The zone stays signed until the parent has no DS. `dnssec show` tells the next step.',
};

export function stateOf({ dnssec }: ZoneRow): DnssecState {
  return dnssec ?? NEVER_SIGNED;
}

/** Turns signing on, or begins a rollover. */
export function draftKeys(state: DnssecState, pairs: KeyPair[]): Draft {
  const keys = pairs.map(({ key }) => key);
  const dnssec = { state: withNewKeys(state, keys), pairs };
  return { settings: { dnssec: 'on' }, dnssec };
}

export async function draftNewKey(transaction: LogTransaction, zone: ZoneRow): Promise<Draft> {
  const state = stateOf(zone);
  const derive = await keyDeriver(transaction, zone.id);
  for (let generation = state.generation; ; generation += 1) {
    const pairs = derive(generation).slice(0, 1);
    // Some resolvers try only the first key with a tag.
    const clashes = state.keys.some(({ tag }) => tag === pairs[0]?.key.tag);
    if (!clashes) return draftKeys({ ...state, generation: generation + 1 }, pairs);
  }
}

async function draftSetting(
  transaction: LogTransaction,
  zone: ZoneRow,
  { settings, replacesRecords }: Draft,
): Promise<Draft['dnssec']> {
  const wanted = settings?.dnssec;
  if (!wanted || wanted === withDefaults(zone.settings).dnssec) return undefined;
  const state = stateOf(zone);
  if (wanted === 'on' && isSigned(state)) return { state: withNewKeys(state, []) };
  if (wanted === 'on') return (await draftNewKey(transaction, zone)).dnssec;
  if (!replacesRecords) return { state: turnedOff(state) };
  const message = `cannot be turned off by an import; use: zones set ${zone.name} dnssec=off`;
  throw invalid([{ field: 'settings.dnssec', message }]);
}

/** Adds the stage that the `dnssec` setting asks for, and keeps the delegations that other zones need. */
export async function withDnssec(
  transaction: LogTransaction,
  zone: ZoneRow,
  draft: Draft,
): Promise<Draft> {
  if (isBundle(zone.name)) return draft;
  const dnssec = draft.dnssec ?? (await draftSetting(transaction, zone, draft));
  if (dnssec?.pairs?.length && !isSigned(zone.dnssec))
    await requireAuthority(transaction, transaction.settings);
  const notices = [...(draft.notices ?? [])];
  if (!draft.dnssec && dnssec?.pairs) notices.push(NOTICES.on);
  if (!draft.dnssec && dnssec?.state.stage === 'removing_ds') notices.push(NOTICES.off);
  return guardDelegations(transaction, zone, { ...draft, dnssec, notices });
}

/** So that signing all of it takes about half a minute at most. A key's length tells what it costs. */
function mostSetsFor({ role, dnskey }: ZoneKey): number {
  const { fastKey, mediumKey, slowKey } = LIMITS.setsPerSignedZone;
  const bytes = Buffer.byteLength(dnskey, 'base64');
  if (role === 'ksk' || bytes <= KEY_BYTES.p256) return fastKey;
  return bytes <= KEY_BYTES.rsa2048 ? mediumKey : slowKey;
}

export function checkSignable({ name, set_count, dnssec, deleted }: ZoneRow): void {
  if (!isSigned(dnssec) || deleted) return;
  const mostSets = Math.min(...dnssec.keys.map(mostSetsFor));
  const { signedZoneNameLength: longest } = LIMITS;
  if (set_count <= mostSets && name.length <= longest) return;
  throw new ProblemError(
    'limit_exceeded',
    `A zone signed with such a key can have ${mostSets} record sets, and ${longest} characters in its name, at most.`,
  );
}

/** Such a node would serve the zone unsigned, and resolvers that have its DS would refuse the answers. */
export async function checkPoolsCanSign(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
  { isRestored }: Draft,
): Promise<void> {
  const added = next.pools.filter((pool) => !zone.pools.includes(pool));
  if (added.length === 0 || !isSigned((isRestored ? next : zone).dnssec)) return;
  const [unable] = await database.rows<{ name: string; pool: string }>(
    'SELECT name, pool FROM nodes WHERE lacks_dnssec AND revoked_at IS NULL AND pool = ANY($1) LIMIT 1',
    [added],
  );
  if (!unable) return;
  const message = `${unable.pool} has the node ${unable.name}, which cannot serve a signed zone`;
  throw invalid([{ field: 'pools', message }]);
}

export function checkStageable(zone: ZoneRow, { dnssec, records = [] }: Draft): void {
  if (dnssec) {
    const message = 'cannot be rolled out, since it has stages of its own';
    throw invalid([{ field: 'settings.dnssec', message }]);
  }
  if (isSigned(zone.dnssec) && records.length > LIMITS.setsPerSignedRollout) {
    const message = `a rollout can change ${LIMITS.setsPerSignedRollout} record sets of a signed zone at most`;
    throw invalid([{ field: 'changes', message }], 'limit_exceeded');
  }
}

/** Returns the notices. A dry run only warns. */
export function guardDeletion(
  { name, dnssec }: ZoneRow,
  { force, dryRun }: { force?: boolean; dryRun: boolean },
): string[] {
  if (!isSigned(dnssec)) return [];
  const risk = `${name} is signed, and while its parent has the DS record, no server without its keys can answer for it.`;
  if (force) return [risk];
  const warning = `${risk} Set dnssec=off and let that finish, or use --force (force=true).`;
  if (dryRun) return [warning];
  throw new ProblemError('force_required', warning);
}

export function diffDnssec(zone: ZoneRow, next: ZoneRow): ZoneDiff['settings'] {
  const [old, state] = [stateOf(zone), stateOf(next)];
  const tagsOf = ({ keys }: DnssecState): string | null =>
    keys.map(({ tag }) => tag).join(' ') || null;
  const changes = [
    { name: 'dnssec_keys', before: tagsOf(old), after: tagsOf(state) },
    { name: 'dnssec_stage', before: old.stage, after: state.stage },
  ];
  return changes.filter(({ before, after }) => before !== after);
}
