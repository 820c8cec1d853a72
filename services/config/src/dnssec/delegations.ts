import { listSome, type RecordDiff, type RecordEdit } from '@tidemark/contracts';
import {
  APEX,
  apexRecords,
  decodeValue,
  fullOwnerName,
  ownerNameOf,
  SOA_TTL_SECONDS,
  selfAndParents,
  typeCodeOf,
} from '@tidemark/dns';
import { dsOf, isSigned, offeredKeys } from '@tidemark/dnssec';
import { invalid } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { SYSTEM } from '../log/actor.ts';
import type { ChangeParts, Stores } from '../parts.ts';
import { readAuthority } from '../zones/authority.ts';
import { type Draft, draftEdits } from '../zones/drafts.ts';
import { readRecordSet, readSetsAt } from '../zones/record-store.ts';
import { findOwningZone, readZoneById, type ZoneRow } from '../zones/zone-store.ts';

// Where a zone's parent is the organisation's own, its NS and DS records there are kept for it. Without the
// NS records, a signed parent would prove that the child does not exist.

/** In zone-file notation. Null while the parent should leave things as they are. */
export function offeredDs({ name, dnssec }: ZoneRow): string[] | null {
  const keys = dnssec && offeredKeys(dnssec);
  const spell = (data: Uint8Array): string => decodeValue({ type: typeCodeOf('DS'), data });
  return (
    keys
      ?.flatMap((key) => dsOf(name, key) ?? [])
      .map(spell)
      .sort() ?? null
  );
}

/** Unless it is served nowhere, or delegates a name in between to someone else. */
export async function findOwnParent(database: Queries, child: ZoneRow): Promise<ZoneRow | null> {
  const parent = await findOwningZone(database, selfAndParents(child.name)[1] ?? '');
  if (parent?.org_id !== child.org_id || parent.pools.length === 0) return null;
  const between = selfAndParents(ownerNameOf(child.name, parent.name)).slice(1);
  const sets = await readSetsAt(
    database,
    parent.id,
    between.map((name) => ({ name })),
  );
  return sets.some(({ type }) => type === 'NS') ? null : parent;
}

export async function findOwnChildren(database: Queries, parent: ZoneRow): Promise<ZoneRow[]> {
  const below = await database.rows<ZoneRow>(
    `SELECT * FROM zones WHERE NOT deleted AND reverse(name) > reverse('.' || $1) AND reverse(name) < reverse('/' || $1)
       AND pools <> '{}' AND NOT EXISTS (SELECT FROM record_sets WHERE zone_id = $2 AND until_version IS NULL
         AND name = left(zones.name, -length($1) - 1) AND type = 'NS')`,
    [parent.name, parent.id],
  );
  const children: ZoneRow[] = [];
  for (const zone of below)
    if ((await findOwnParent(database, zone))?.id === parent.id) children.push(zone);
  return children;
}

async function missingEdits(
  { database, settings }: { database: Queries; settings: Stores['settings'] },
  parent: ZoneRow,
  childId: string,
): Promise<RecordEdit[]> {
  const child = await readZoneById(database, childId);
  if (!child || child.deleted) return [];
  const name = ownerNameOf(child.name, parent.name);
  const sets = await readSetsAt(database, parent.id, [{ name }]);
  const [ds, present] = [offeredDs(child), sets.find(({ type }) => type === 'DS')];
  const edits: RecordEdit[] = [];
  if (ds && String(ds) !== String(present?.content ?? [])) {
    const ttl = present?.ttl ?? SOA_TTL_SECONDS;
    edits.push(
      ds.length > 0
        ? { op: 'set', name, type: 'DS', ttl, content: ds }
        : { op: 'delete', name, type: 'DS' },
    );
  }
  const needsDelegation = isSigned(parent.dnssec) || ds?.length;
  if (!needsDelegation || sets.some(({ type }) => type === 'NS')) return edits;

  const authority = child.authority ?? (await readAuthority(database, settings));
  const servers =
    (await readRecordSet(database, child.id, { name: APEX, type: 'NS' })) ??
    apexRecords({ records: [], serial: 0, authority }).find(({ type }) => type === 'NS');
  return servers ? [...edits, { op: 'set', ...servers, name }] : edits;
}

/** Makes a version of the parent, if it lacks something. */
export async function keepDelegation(
  parts: ChangeParts,
  parent: ZoneRow,
  child: ZoneRow,
): Promise<void> {
  if ((await missingEdits(parts, parent, child.id)).length === 0) return;
  await parts.changeZone({
    actor: SYSTEM,
    zone: { zone: parent.id },
    bypassesRollouts: true,
    intent: {
      kind: 'draft',
      async draft(locked, transaction) {
        const edits = await missingEdits({ ...parts, database: transaction }, locked, child.id);
        const reason = `The delegation of ${child.name}, for DNSSEC`;
        return { ...(await draftEdits(transaction, locked, edits)), keepsDelegation: true, reason };
      },
    },
  });
}

function isKept(parent: ZoneRow, child: ZoneRow, { type }: RecordDiff, isBulk: boolean): boolean {
  const { dnssec } = child;
  if (type === 'NS') return isSigned(parent.dnssec) || isSigned(dnssec);
  // An old file or version may have the DS of a key that is gone.
  return dnssec !== null && (isBulk || !['off', 'signing', 'unsigning'].includes(dnssec.stage));
}

/** An import or a rollback leaves those records as they are, and any other change of them is refused. */
export async function guardDelegations(
  database: Queries,
  zone: ZoneRow,
  draft: Draft,
): Promise<Draft> {
  const { records = [], notices = [] } = draft;
  const risky = records.filter(
    ({ name, type, after }) => name !== APEX && (type === 'DS' || (type === 'NS' && !after)),
  );
  if (risky.length === 0 || draft.keepsDelegation) return draft;
  const children = await database.rows<ZoneRow>(
    'SELECT * FROM zones WHERE NOT deleted AND name = ANY($1)',
    [risky.map(({ name }) => fullOwnerName(name, zone.name))],
  );
  const byName = new Map(children.map((child) => [ownerNameOf(child.name, zone.name), child]));
  const isBulk = Boolean(draft.replacesRecords || draft.rolledBackTo);
  const kept = new Set(
    risky.filter((diff) => {
      const child = byName.get(diff.name);
      return child && isKept(zone, child, diff, isBulk);
    }),
  );
  if (kept.size === 0) return draft;

  const why = 'is kept for DNSSEC, since the name is a zone of this organisation';
  const names = new Set([...kept].map(({ name }) => name));
  const addsAlias = records.some(
    ({ name, type, after }) => after && type === 'CNAME' && names.has(name),
  );
  const labels = [...kept].map(({ name, type }) => `${name}/${type}`);
  if (!isBulk || addsAlias)
    throw invalid(labels.slice(0, 1).map((field) => ({ field, message: why })));
  return {
    ...draft,
    records: records.filter((diff) => !kept.has(diff)),
    notices: [...notices, `${listSome(labels)} ${why}.`],
  };
}
