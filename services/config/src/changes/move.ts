import { type ChangeResult, isBundle, LIMITS, listSome, type Org } from '@tidemark/contracts';
import { selfAndParents } from '@tidemark/dns';
import { invalid, ProblemError, unavailable } from '@tidemark/runtime';
import { audit } from '../audit/store.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { zonesBelow } from '../orgs/scope.ts';
import { adjustZoneCount, findOrg, lockOrgZones } from '../orgs/store.ts';
import type { ChangeParts } from '../parts.ts';
import type { ZoneChange } from '../zones/change.ts';
import {
  findOwningZone,
  findZoneInOrg,
  lockZoneNames,
  readPredecessors,
  type ZoneRow,
} from '../zones/zone-store.ts';
import { onceForKey } from './idempotency.ts';
import { countNewZones } from './new-zone.ts';

// A move is a version that changes only the owner, so edges go on serving the zone.

type Move = Omit<ZoneChange, 'intent'> & { reason?: string };

const IN_FAMILY = `org_id = $2 AND (name = $1 OR ${zonesBelow('$1')})`;
/** Children first, which is the order in which other changes lock them. */
const FAMILY = `SELECT * FROM zones WHERE NOT deleted AND ${IN_FAMILY}
  ORDER BY length(name) DESC, name LIMIT ${LIMITS.zonesPerMove + 1}`;

/** The zone comes last. No organisation may have a zone above or below another's, so they move together. */
async function lockFamily(transaction: LogTransaction, zone: ZoneRow, to: Org): Promise<ZoneRow[]> {
  const values = [zone.name, zone.org_id];
  const family = await transaction.rows<ZoneRow>(`${FAMILY} FOR NO KEY UPDATE`, values);
  if (family.length > LIMITS.zonesPerMove)
    throw new ProblemError(
      'limit_exceeded',
      `At most ${LIMITS.zonesPerMove} zones can move together.`,
    );
  transaction.send(`SELECT FROM zones WHERE deleted AND ${IN_FAMILY} FOR NO KEY UPDATE`, values);
  for (const orgId of [zone.org_id, to.id].sort()) lockOrgZones(transaction, orgId);
  lockZoneNames(transaction);
  const present = await transaction.rows<ZoneRow>(FAMILY, values);
  if (present.length !== family.length || family.at(-1)?.id !== zone.id)
    throw unavailable('A zone has just been created or deleted there; send this again.');
  const above = await findOwningZone(transaction, selfAndParents(zone.name)[1] ?? '');
  if (!above) return family;
  throw new ProblemError(
    'zone_overlap',
    `${zone.name} lies below ${above.name}, and can only move with it.`,
  );
}

/** Nodes report a trial under the organisation that began it. */
async function checkNoRollout(transaction: LogTransaction, family: ZoneRow[]): Promise<void> {
  const [busy] = await transaction.rows<{ name: string }>(
    'SELECT name FROM rollouts JOIN zones ON zones.id = zone_id WHERE zone_id = ANY($1) AND finished_at IS NULL',
    [family.map(({ id }) => id)],
  );
  if (!busy) return;
  throw new ProblemError(
    'rollout_in_progress',
    `${busy.name} has a rollout that is neither completed nor withdrawn.`,
  );
}

/** Or their former owner could restore one, with keys that the new owner's DS vouches for. */
function moveDeleted(transaction: LogTransaction, top: ZoneRow, to: Org): void {
  transaction.send(
    `WITH moved AS (UPDATE zones SET org_id = $3 WHERE deleted AND ${IN_FAMILY} RETURNING id)
     UPDATE rollouts SET org_id = $3 WHERE zone_id IN (SELECT id FROM moved)`,
    [top.name, top.org_id, to.id],
  );
}

/** By zone id. If the new owner once had a zone of the name, its numbers must not seem to be served. */
async function readLastVersions(
  transaction: LogTransaction,
  family: ZoneRow[],
  to: Org,
): Promise<Map<string, number | null>> {
  const entries = family.map(async (zone) => {
    const { lastVersion } = await readPredecessors(transaction, { ...zone, org_id: to.id });
    return [zone.id, lastVersion && Math.max(lastVersion, zone.version)] as const;
  });
  return new Map(await Promise.all(entries));
}

/** After its version, since the sizes are locked after the head of the log. */
function moveAccounts(transaction: LogTransaction, zone: ZoneRow, to: Org): void {
  transaction.send('UPDATE rollouts SET org_id = $2 WHERE zone_id = $1', [zone.id, to.id]);
  transaction.send(
    `INSERT INTO org_sizes (org_id, size_bytes) VALUES ($1, -$3::bigint), ($2, $3)
     ON CONFLICT (org_id) DO UPDATE SET size_bytes = org_sizes.size_bytes + excluded.size_bytes`,
    [zone.org_id, to.id, zone.size_bytes],
  );
  const details = ['to another organisation'];
  audit(transaction, { action: 'zone.moved', subject: zone.name, orgId: zone.org_id, details });
}

async function moveFamily(
  { changeZone }: ChangeParts,
  transaction: LogTransaction,
  { actor, zone: params, preconditions, dryRun = false, reason }: Move,
  [from, to]: [Org, Org],
): Promise<ChangeResult> {
  const top = await findZoneInOrg(transaction, from, { caller: actor, params }, 'read');
  if (isBundle(top.name))
    throw invalid([
      { field: 'zone', message: "is a bundle, which nodes take by its organisation's name" },
    ]);
  const family = await lockFamily(transaction, top, to);
  await checkNoRollout(transaction, family);
  await countNewZones(transaction, to.id, family.length, dryRun);
  if (!dryRun) await adjustZoneCount(transaction, from.id, -family.length);
  const lastVersions = await readLastVersions(transaction, family, to);
  if (!dryRun) moveDeleted(transaction, top, to);

  const below = family.slice(0, -1);
  const notices = [
    `${to.name} gets ${top.name} with its history, certificate and keys, and the tokens of ${from.name} lose it.`,
    ...(below.length > 0
      ? [`These move with it: ${listSome(below.map(({ name }) => name))}.`]
      : []),
  ];
  const draft = { movesTo: to.id, reason: reason ?? 'Moved from another organisation', notices };
  async function moveOne(zone: ZoneRow): Promise<ChangeResult> {
    const result = await changeZone({
      actor,
      zone: { org: from.id, zone: zone.id },
      intent: {
        kind: 'draft',
        draft: async () => ({ ...draft, lastVersion: lastVersions.get(zone.id) }),
      },
      preconditions: zone.id === top.id ? preconditions : undefined,
      dryRun,
      within: transaction,
    });
    if (!dryRun) moveAccounts(transaction, zone, to);
    return result;
  }
  for (const zone of below) await moveOne(zone);
  return moveOne(family.at(-1) ?? top);
}

export async function moveZone(
  parts: ChangeParts,
  move: Move,
  newOrg: string,
): Promise<ChangeResult> {
  const { actor, idempotency, dryRun } = move;
  const from = await findOrg(parts.database, actor, move.zone.org ?? '');
  const to = await findOrg(parts.database, actor, newOrg);
  if (to.id === from.id)
    throw invalid([{ field: 'org', message: `${to.name} has the zone already` }]);
  return parts.log.write(actor, (transaction) => {
    const run = (): Promise<ChangeResult> => moveFamily(parts, transaction, move, [from, to]);
    return idempotency && !dryRun ? onceForKey(transaction, from.id, idempotency, run) : run();
  });
}
