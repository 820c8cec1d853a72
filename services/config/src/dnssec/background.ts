import { isProblem, type Logger, ProblemError } from '@tidemark/runtime';
import type { Lease } from '../database/lease.ts';
import type { CertificateParts as Parts } from '../parts.ts';
import { checkZone } from './check-zone.ts';

const LOOK_FOR_WORK_MS = 500;
/** Signing a large zone keeps one of them for half a minute. */
const WORKERS = 3;
const RETRY_MS = { afterOutage: 5000, afterFailure: 15_000 };

// It is put off first, so that it is tried again after a crash, and a wake-up meanwhile is not lost.
const CLAIM = `
  UPDATE dnssec_checks SET due_at = $1 WHERE zone_id = (
    SELECT zone_id FROM dnssec_checks WHERE due_at <= now() AND zone_id <> ALL($2)
    ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING zone_id`;

const RELEASE = `
  UPDATE dnssec_checks SET error = $4, due_at = CASE WHEN due_at = $2 THEN now() + $3 * interval '1 ms' ELSE due_at END
  WHERE zone_id = $1`;

async function tryCheck(
  parts: Parts,
  id: string,
  logger: Logger,
): Promise<[delayMs: number, error: string | null]> {
  try {
    return [await checkZone(parts, id), null];
  } catch (error) {
    if (isProblem(error, 'unavailable')) return [RETRY_MS.afterOutage, null];
    logger.warn({ zone: id, error: String(error) }, "cannot check a zone's DNSSEC");
    const text = error instanceof ProblemError ? error.message : "see the config service's log";
    return [RETRY_MS.afterFailure, text];
  }
}

export function startDnssecWork(parts: Parts, lease: Lease, logger: Logger): void {
  const { database } = parts;
  const underWay = new Set<string>();
  async function work(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const claimedAt = new Date(Date.now() + RETRY_MS.afterOutage);
      const [due] = await database.rows<{ zone_id: string }>(CLAIM, [claimedAt, [...underWay]]);
      if (!due) return;
      underWay.add(due.zone_id);
      const outcome = await tryCheck(parts, due.zone_id, logger);
      underWay.delete(due.zone_id);
      await database.rows(RELEASE, [due.zone_id, claimedAt, ...outcome]);
    }
  }
  for (let worker = 0; worker < WORKERS; worker += 1)
    lease.run({ task: 'keep zones signed', everyMs: LOOK_FOR_WORK_MS }, ({ signal }) =>
      work(signal),
    );
}
