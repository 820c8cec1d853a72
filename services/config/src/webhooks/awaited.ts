import type {
  AwaitedAnswer,
  AwaitedVersion,
  PropagatedZone,
  PropagationClient,
} from '@tidemark/rpc';
import type { Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { enqueue } from './deliveries.ts';
import { propagatedMessage } from './messages.ts';
import { PROPAGATION_IS_WANTED } from './store.ts';

const ZONES_PER_ROUND = 1000;

export const VERSIONS_ARE_AWAITED = `EXISTS (SELECT FROM awaited_versions WHERE check_at <= now()) AND ${PROPAGATION_IS_WANTED}`;

interface Checked extends AwaitedAnswer {
  asked: AwaitedVersion[];
}

/** Notes a new version, if some webhook wants to hear when it is propagated. */
export function awaitPropagation(transaction: Transaction, { id, org_id, version }: ZoneRow): void {
  transaction.send(
    prepared(`INSERT INTO awaited_versions (zone_id, first_version, last_version)
     SELECT $1, $2, $2 WHERE EXISTS (
       SELECT FROM webhooks WHERE (org_id IS NULL OR org_id = $3) AND disabled_at IS NULL AND 'zone.propagated' = ANY(events))
     ON CONFLICT (zone_id) DO UPDATE SET last_version = $2, changed_at = now(), check_at = now()`),
    [id, version, org_id],
  );
}

/** It locks none of them, since a change of the zone would have to wait for that. */
function readAwaited(transaction: Transaction): Promise<AwaitedVersion[]> {
  return transaction.rows(
    `SELECT zone_id AS "zoneId", first_version AS version FROM awaited_versions
     WHERE check_at <= now() ORDER BY check_at LIMIT $1`,
    [ZONES_PER_ROUND],
  );
}

/** The longer a zone has waited, the less often it is asked about, so that it leaves room for new ones. */
function postponeChecks(transaction: Transaction, awaited: AwaitedVersion[]): void {
  transaction.send(
    `UPDATE awaited_versions SET check_at = now() + least((now() - changed_at) / 10, interval '5 minutes')
     WHERE zone_id IN (SELECT zone_id FROM awaited_versions WHERE zone_id = ANY($1) FOR UPDATE SKIP LOCKED)`,
    [awaited.map(({ zoneId }) => zoneId)],
  );
}

function announcePropagation(transaction: Transaction, zone: PropagatedZone): void {
  enqueue(transaction, propagatedMessage(zone));
  const values = [zone.zone_id, zone.version];
  transaction.send(
    'DELETE FROM awaited_versions WHERE zone_id = $1 AND last_version <= $2',
    values,
  );
  transaction.send(
    'UPDATE awaited_versions SET first_version = last_version WHERE zone_id = $1 AND last_version > $2',
    values,
  );
}

export async function askAboutAwaited(
  transaction: Transaction,
  propagation: PropagationClient,
): Promise<Checked> {
  const asked = await readAwaited(transaction);
  if (asked.length === 0) return { asked, propagated: [], gone: [] };
  return { asked, ...(await propagation.ask('awaited', asked)) };
}

export function announceAwaited(
  transaction: Transaction,
  { asked, propagated, gone }: Checked,
): void {
  for (const zone of propagated) announcePropagation(transaction, zone);
  transaction.send('DELETE FROM awaited_versions WHERE zone_id = ANY($1)', [gone]);
  postponeChecks(transaction, asked);
}
