import type { DnssecStage, DnssecWait } from '@tidemark/contracts';
import { selfAndParents } from '@tidemark/dns';
import type { Progress } from '@tidemark/dnssec';
import type { SerialNodes } from '@tidemark/rpc';
import type { Queries, Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import { INSTANCE } from '../log/database-start.ts';
import { zonesBelow } from '../orgs/scope.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

// The background work's notes on each zone. They are apart from the zone's row, so that it takes no lock there.

export interface Notes {
  stage: DnssecStage;
  /** The start of Postgres in which they were taken. */
  instance: string;
  sinceMs: number;
  /** From this one on, the zone is as the stage has it. */
  serial: number;
  progress: Progress;
  wait?: { for: DnssecWait; untilMs?: number };
  nodes?: SerialNodes;
  /** Who tells of the parent's DS records. */
  witness?: 'own_zone' | 'resolvers';
  /** It says that they are not as the stage needs them. */
  isParentBehind?: boolean;
}

export interface Check {
  /** Null at the start of a stage, and after a start of Postgres: a restore may have brought back what is no longer true. */
  notes: Notes | null;
  instance: string;
  confirmed_until: Date;
}

export const IS_RUNNING_OUT = "confirmed_until < now() + interval '14 days'";

export async function readCheck(
  database: Queries,
  zoneId: string,
  lock: 'FOR UPDATE' | '' = '',
): Promise<Check | undefined> {
  const [check] = await database.rows<Check>(
    `SELECT CASE WHEN notes->>'instance' = ${INSTANCE} THEN notes END AS notes, ${INSTANCE} AS instance,
       confirmed_until FROM dnssec_checks WHERE zone_id = $1 ${lock}`,
    [zoneId],
  );
  return check;
}

/** After a zone's new stage is signed. */
export function beginChecks(transaction: Transaction, { id, dnssec, deleted }: ZoneRow): void {
  if (deleted || !dnssec || dnssec.stage === 'off') {
    transaction.send('DELETE FROM dnssec_checks WHERE zone_id = $1', [id]);
    return;
  }
  const expiry = dnssec.keys.length
    ? 'SELECT to_timestamp(max(expires)) FROM signings WHERE zone_id = $1'
    : "SELECT 'infinity'::timestamptz";
  transaction.send(
    `INSERT INTO dnssec_checks (zone_id, due_at, confirmed_until) VALUES ($1, now(), (${expiry}))
     ON CONFLICT (zone_id) DO UPDATE SET due_at = now(), notes = NULL, error = NULL, lost_key = NULL,
       confirmed_until = CASE WHEN isfinite(dnssec_checks.confirmed_until) AND isfinite(excluded.confirmed_until)
         THEN dnssec_checks.confirmed_until ELSE excluded.confirmed_until END`,
    [id],
  );
}

/** The zone may have gone back to before it was signed, and so have no row. */
export function noteLostKey(transaction: Transaction, zoneId: string, keyId: string): void {
  transaction.send(
    `INSERT INTO dnssec_checks (zone_id, due_at, confirmed_until, lost_key) VALUES ($1, now(), 'infinity', $2)
     ON CONFLICT (zone_id) DO UPDATE SET lost_key = $2`,
    [zoneId, keyId],
  );
}

/** A zone that comes or goes may be the parent or the child of a signed one. */
export function checkRelatives(transaction: Transaction, { name }: ZoneRow): void {
  transaction.send(
    prepared(`UPDATE dnssec_checks SET due_at = now() WHERE zone_id = ANY(ARRAY(
      SELECT id FROM zones WHERE NOT deleted AND name = ANY($2)
      UNION ALL
      SELECT id FROM zones WHERE NOT deleted AND ${zonesBelow('$1')}))`),
    [name, selfAndParents(name).slice(1)],
  );
}
