import { isBundle, listSome, type RecordDiff, type RecordEdit } from '@tidemark/contracts';
import {
  APEX,
  decodeValue,
  fullOwnerName,
  ownerNameOf,
  SOA_TTL_SECONDS,
  selfAndParents,
  typeCodeOf,
} from '@tidemark/dns';
import { dsOf, isSigned, offeredKeys, type ZoneKey } from '@tidemark/dnssec';
import { invalid } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { SYSTEM } from '../log/actor.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { zonesBelow } from '../orgs/scope.ts';
import type { ChangeParts } from '../parts.ts';
import type { Drafter } from '../zones/change.ts';
import { type Draft, draftEdits } from '../zones/drafts.ts';
import { readSetsAt } from '../zones/record-store.ts';
import { readZonesBelow } from '../zones/zone-cuts.ts';
import { lockZoneById, readZoneById, type ZoneRow } from '../zones/zone-store.ts';
import {
  delegatesToUs,
  findOwnParent,
  findZoneAboveInOrg,
  readFleetServers,
  type Source,
} from './own-parent.ts';

// Where a zone's parent is the organisation's own, its NS and DS records there are kept for it. Without the
// NS records, a signed parent would prove that the child does not exist.

function spellDs(zone: string, keys: ZoneKey[]): string[] {
  const records = keys.flatMap((key) => dsOf(zone, key) ?? []);
  return records.map((data) => decodeValue({ type: typeCodeOf('DS'), data })).sort();
}

/** In zone-file notation. Null while the parent should leave things as they are. */
export function offeredDs({ name, dnssec }: ZoneRow): string[] | null {
  const keys = dnssec && offeredKeys(dnssec);
  return keys && spellDs(name, keys);
}

/**
 * In a rollover the new DS joins the old at once, so that a restore of the parent cannot take it away.
 * Not for a new algorithm, whose DS makes some resolvers demand signatures that they do not have yet.
 */
function keptDs(child: ZoneRow, hasDs: boolean): string[] | null {
  if (child.dnssec?.stage !== 'publishing_key' || !hasDs) return offeredDs(child);
  const keys = child.dnssec.keys.filter(({ role }) => role !== 'zsk');
  const algorithms = new Set(keys.map(({ algorithm }) => algorithm));
  return algorithms.size === 1 ? spellDs(child.name, keys) : null;
}

/** The served zones directly below, which it does not delegate yet. */
export async function findUndelegated(database: Queries, parent: ZoneRow): Promise<ZoneRow[]> {
  const below = await database.rows<ZoneRow>(
    `SELECT * FROM zones WHERE NOT deleted AND ${zonesBelow('$1')}
       AND pools <> '{}' AND NOT EXISTS (SELECT FROM record_sets WHERE zone_id = $2 AND until_version IS NULL
         AND name = left(zones.name, -length($1) - 1) AND type = 'NS')`,
    [parent.name, parent.id],
  );
  const children: ZoneRow[] = [];
  for (const zone of below)
    if ((await findZoneAboveInOrg(database, zone))?.id === parent.id) children.push(zone);
  return children;
}

function deleting(name: string, type: string): RecordEdit {
  return { op: 'delete', name, type };
}

function setting(name: string, type: string, content: string[], ttl = SOA_TTL_SECONDS): RecordEdit {
  return { op: 'set', name, type, ttl, content };
}

/** The zones below the child are the child's to delegate. Left in the parent, our records for them would hide its own. */
async function handOverEdits(
  source: Source,
  parent: ZoneRow,
  child: ZoneRow,
): Promise<RecordEdit[]> {
  const below = await readZonesBelow(source.database, child, null);
  if (below.length === 0) return [];
  const ours = await readFleetServers(source);
  const keys = below.map(({ name }) => ({ name: ownerNameOf(name, parent.name) }));
  const sets = await readSetsAt(source.database, parent.id, keys);
  if (!child.deleted) {
    const stale = sets.filter(
      ({ type, content }) => type === 'NS' && content.every((server) => ours.includes(server)),
    );
    return stale.flatMap(({ name }) => [deleting(name, 'NS'), deleting(name, 'DS')]);
  }

  const names = new Set(below.map(({ name }) => name));
  const taken = new Set(
    sets.filter(({ type }) => type === 'NS' || type === 'CNAME').map(({ name }) => name),
  );
  const orphans = below
    .filter(
      ({ name, pools }) =>
        pools.length > 0 &&
        !selfAndParents(name)
          .slice(1)
          .some((above) => names.has(above)),
    )
    .map(({ name }) => ownerNameOf(name, parent.name))
    .filter((name) => !taken.has(name));
  return isSigned(parent.dnssec) ? orphans.map((name) => setting(name, 'NS', ours)) : [];
}

/** What the parent lacks, for the child as it is given. Throws if the parent cannot have it. */
export async function missingEdits(
  source: Source,
  parent: ZoneRow,
  child: ZoneRow,
): Promise<RecordEdit[]> {
  if (!(await delegatesToUs(source, parent, child))) return [];
  const name = ownerNameOf(child.name, parent.name);
  const sets = await readSetsAt(source.database, parent.id, [{ name }]);
  const has = (wanted: string): boolean => sets.some(({ type }) => type === wanted);
  const handedOver = await handOverEdits(source, parent, child);
  if (child.deleted)
    return [...['DS', 'NS'].filter(has).map((type) => deleting(name, type)), ...handedOver];

  const present = sets.find(({ type }) => type === 'DS');
  const ds = keptDs(child, present !== undefined);
  const edits: RecordEdit[] = [];
  if (ds && String(ds) !== String(present?.content ?? []))
    edits.push(ds.length > 0 ? setting(name, 'DS', ds, present?.ttl) : deleting(name, 'DS'));
  if (has('NS')) return [...edits, ...handedOver];
  const needsDelegation = (isSigned(parent.dnssec) && child.pools.length > 0) || ds?.length;
  if (!needsDelegation) return edits;
  if (has('CNAME')) {
    const message = `must be deleted from ${parent.name}: DNSSEC needs NS records there, for the zone ${child.name}`;
    throw invalid([{ field: `${name}/CNAME`, message }]);
  }
  return [...edits, setting(name, 'NS', await readFleetServers(source)), ...handedOver];
}

/** Makes a version of the parent, if it is not as the child needs it. `within` is the transaction that is changing the child. */
export async function keepDelegation(
  { changeZone, ...source }: Source & Pick<ChangeParts, 'changeZone'>,
  parent: ZoneRow,
  child: ZoneRow,
  within?: LogTransaction,
): Promise<void> {
  if ((await missingEdits(source, parent, child)).length === 0) return;
  const draft: Drafter = async (locked, transaction) => {
    const present = within ? child : await readZoneById(transaction, child.id);
    if (!present || (present.deleted && !within)) return {};
    const edits = await missingEdits({ ...source, database: transaction }, locked, present);
    const reason = `The delegation of ${child.name}, for DNSSEC`;
    return { ...(await draftEdits(transaction, locked, edits)), keepsDelegation: true, reason };
  };
  const intent = { kind: 'draft', draft } as const;
  await changeZone({
    actor: SYSTEM,
    zone: { zone: parent.id },
    intent,
    bypassesRollouts: true,
    within,
  });
}

/** For a zone that may come onto nodes or be deleted: the parent whose delegation must change in the same transaction. */
export async function lockParent(
  transaction: LogTransaction,
  child: ZoneRow,
): Promise<ZoneRow | undefined> {
  const above = isBundle(child.name) ? null : await findZoneAboveInOrg(transaction, child);
  const isAffected = above && (isSigned(above.dnssec) || isSigned(child.dnssec));
  return isAffected ? lockZoneById(transaction, above.id) : undefined;
}

function isKept(parent: ZoneRow, child: ZoneRow, { type }: RecordDiff, isBulk: boolean): boolean {
  const { dnssec } = child;
  if (type === 'NS') return isSigned(parent.dnssec) || isSigned(dnssec);
  // An old file or version may have the DS of a key that is gone.
  return dnssec !== null && (isBulk || !['off', 'signing', 'unsigning'].includes(dnssec.stage));
}

/** An import or a rollback leaves those records as they are, and any other change of them is refused. */
export async function guardDelegations(
  transaction: LogTransaction,
  zone: ZoneRow,
  draft: Draft,
): Promise<Draft> {
  const { records = [], notices = [] } = draft;
  const risky = records.filter(
    ({ name, type, after }) => name !== APEX && (type === 'DS' || (type === 'NS' && !after)),
  );
  if (risky.length === 0 || draft.keepsDelegation) return draft;
  const children = await transaction.rows<ZoneRow>(
    'SELECT * FROM zones WHERE NOT deleted AND name = ANY($1)',
    [risky.map(({ name }) => fullOwnerName(name, zone.name))],
  );
  const source = { database: transaction, settings: transaction.settings };
  const byName = new Map<string, ZoneRow>();
  for (const child of children.filter(({ dnssec }) => dnssec || isSigned(zone.dnssec))) {
    const isOwn = (await findOwnParent(source, child))?.id === zone.id;
    if (isOwn) byName.set(ownerNameOf(child.name, zone.name), child);
  }
  const isBulk = Boolean(draft.replacesRecords || draft.rolledBackTo);
  const kept = new Set(
    risky.filter((diff) => {
      const child = byName.get(diff.name);
      return child && isKept(zone, child, diff, isBulk);
    }),
  );
  if (kept.size === 0) return draft;

  const why = 'kept for DNSSEC, since the name is a zone of this organisation';
  const names = new Set([...kept].map(({ name }) => name));
  const addsAlias = records.some(
    ({ name, type, after }) => after && type === 'CNAME' && names.has(name),
  );
  const labels = [...kept].map(({ name, type }) => `${name}/${type}`);
  if (!isBulk || addsAlias)
    throw invalid(labels.slice(0, 1).map((field) => ({ field, message: `is ${why}` })));
  return {
    ...draft,
    records: records.filter((diff) => !kept.has(diff)),
    notices: [...notices, `${listSome(labels)} ${labels.length > 1 ? 'are' : 'is'} ${why}.`],
  };
}
