import { LIMITS } from '@tidemark/contracts';
import { covers, hasOrigin } from '@tidemark/dns';
import type { Logger } from '@tidemark/runtime';
import { pause } from '@tidemark/timing';
import { LeaseLost, type Term } from '../../database/lease.ts';
import type { CertificateParts } from '../../parts.ts';
import { enqueue } from '../../webhooks/deliveries.ts';
import { certificateMessage } from '../../webhooks/messages.ts';
import { findOwner, type ZoneRow } from '../../zones/zone-store.ts';
import { asIssuer, commitForAcme } from '../challenges.ts';
import { type CertificateRow, findCertificate } from '../store.ts';
import { awaitsCertificate } from '../waits.ts';
import { type Authority, NamesRefused, RateLimited } from './authority.ts';
import { REFUSAL_KEPT_MS, readNames, recentRefusals, withoutCovered } from './names.ts';
import { type Job, Order } from './order.ts';
import { mustKeep, planWithoutRefused, toStoredText } from './refusals.ts';
import {
  isAboutToExpire,
  notWhileNew,
  renewalInfoLifeMsOf,
  retryDelayMs,
  usualRenewalOf,
} from './schedule.ts';
import { claimDue, type IssuanceRow, release, updateIssuance } from './store.ts';

const ZONES_AT_ONCE = 16;
const RETRY_MS = 10_000;
const NO_FAILURE = { failures: 0, error: null, retry_at: null, is_rate_limited: false };

/** Why no order can be made until the zone changes, or null. */
function findObstacle({ zone, names }: Job): string | null {
  if (!hasOrigin(zone.settings)) return 'The zone has no origin, so it has no proxied host.';
  if (names.length <= LIMITS.namesPerOrder) return null;
  return `The zone needs ${names.length} names, and a certificate can have ${LIMITS.namesPerOrder}. List wildcards in their place, or upload a certificate.`;
}

/** So that a host that cannot be had does not let the certificate of the others expire. */
function presentNames({ names, needed, current }: Job): string[] {
  const present = current?.names ?? [];
  const covered = withoutCovered([
    ...names.filter((name) => covers(present, name)),
    ...present.filter((name) => covers(needed, name) && covers(names, name)),
  ]);
  return covered.length > 0 ? covered : names;
}

/** The earlier of the two, since a refused name is asked for again. */
function orNextRetry(checkAt: Date | null, row: IssuanceRow): Date | null {
  const timesMs = recentRefusals(row).map(({ atMs }) => atMs + REFUSAL_KEPT_MS);
  return checkAt && new Date(Math.min(checkAt.getTime(), ...timesMs));
}

/** Keeps each zone with tls=auto in a certificate. */
export class Issuer {
  readonly #parts: CertificateParts;
  readonly #authority: Authority;
  readonly #logger: Logger;
  /** By zone id. */
  readonly #underWay = new Set<string>();

  constructor(parts: CertificateParts, authority: Authority, logger: Logger) {
    this.#parts = parts;
    this.#authority = authority;
    this.#logger = logger;
  }

  /** Does not wait for them, since an order takes a while. */
  async startDue({ holder, signal }: Term): Promise<void> {
    const room = ZONES_AT_ONCE - this.#underWay.size;
    for (const row of await claimDue(this.#parts.database, holder, [...this.#underWay], room)) {
      this.#underWay.add(row.zone_id);
      void this.#work(row, signal).finally(() => this.#underWay.delete(row.zone_id));
    }
  }

  async #work(row: IssuanceRow, signal: AbortSignal): Promise<void> {
    try {
      await release(this.#parts.database, row, await this.#seeTo(await this.#readJob(row, signal)));
    } catch (error) {
      if (signal.aborted || error instanceof LeaseLost) return;
      this.#logger.warn({ err: error, zone_id: row.zone_id }, 'cannot see to a certificate');
      // A zone that is not released is taken up again.
      await pause(RETRY_MS, signal);
    }
  }

  async #readJob(row: IssuanceRow, signal: AbortSignal): Promise<Job> {
    const { database } = this.#parts;
    const [zone] = await database.rows<ZoneRow>('SELECT * FROM zones WHERE id = $1', [row.zone_id]);
    if (!zone) throw new LeaseLost();
    const current = await findCertificate(database, zone);
    return {
      ...(await readNames(database, zone, row)),
      zone,
      row,
      current,
      isRenewal: false,
      signal,
    };
  }

  /** Returns when to look at the zone again. */
  async #seeTo(whole: Job): Promise<Date | null> {
    const { database } = this.#parts;
    const { row, names, needed, current } = whole;
    const ordered = current?.source === 'acme' ? current : null;
    const checkAt = ordered && (await this.#planRenewal(row, ordered));
    const isDue = checkAt !== null && checkAt <= new Date();
    const isCovered = ordered && needed.every((name) => covers(ordered.names, name));
    if (isCovered && !isDue && !row.is_renewal_requested) {
      if (awaitsCertificate(whole.zone)) await this.#endWait(whole);
      await updateIssuance(database, row, NO_FAILURE);
      return orNextRetry(checkAt, row);
    }

    const isStuck = row.failures > 0 || names.length > LIMITS.namesPerOrder;
    const toOrder = isDue && isStuck ? presentNames(whole) : names;
    const job = { ...whole, names: toOrder, isRenewal: isDue };
    const obstacle = findObstacle(job);
    if (obstacle) {
      await this.#saveError(job, { ...NO_FAILURE, error: obstacle });
      return isDue ? null : checkAt;
    }
    // Tried again, since the fault can be in another zone, or in one that is yet to be made.
    const vital = job.leftOut.find(({ name }) => names.length === 0 || mustKeep(job, name));
    if (vital)
      return this.#recordFailure(job, new NamesRefused(`${vital.name}: ${vital.reason}`, []));
    try {
      await new Order(this.#parts, await this.#authority.connect(), job).complete();
      await updateIssuance(database, row, NO_FAILURE);
      this.#logger.info({ zone: job.zone.name }, 'got a certificate');
      return new Date();
    } catch (error) {
      if (job.signal.aborted || error instanceof LeaseLost) throw error;
      const plan = planWithoutRefused(job, error);
      if (!plan) return this.#recordFailure(job, error as Error);
      await updateIssuance(database, row, plan);
      return new Date();
    }
  }

  /** For hosts that turn out to get no certificate, as when the CA refuses a wildcard. */
  async #endWait({ zone }: Job): Promise<void> {
    const draft = {
      endsCertificateWait: true,
      reason: 'No further certificate is ordered',
    } as const;
    await commitForAcme(this.#parts, asIssuer(zone.id), async () => draft);
  }

  /** The time to renew, or to ask the CA again about it if that is sooner. */
  async #planRenewal(row: IssuanceRow, current: CertificateRow): Promise<Date> {
    const infoEndMs = (): number =>
      (row.renewal_info_at?.getTime() ?? 0) + renewalInfoLifeMsOf(current);
    if (infoEndMs() <= Date.now()) {
      const suggested = await this.#authority.suggestRenewal(current);
      const renew_at = suggested ? notWhileNew(suggested, current) : row.renew_at;
      await updateIssuance(this.#parts.database, row, { renew_at, renewal_info_at: new Date() });
    }
    // A CA's suggestion cannot put it off to the last moment.
    const renewAt = row.renew_at ?? usualRenewalOf(current);
    return isAboutToExpire(current)
      ? new Date(0)
      : new Date(Math.min(renewAt.getTime(), infoEndMs()));
  }

  /** Webhooks hear of the first error after a success. */
  #saveError(
    { zone, row, current }: Job,
    fields: Partial<IssuanceRow> & { error: string },
  ): Promise<void> {
    return this.#parts.database.transaction(async (transaction) => {
      const owner = !row.error && (await findOwner(transaction, zone.id));
      if (owner) enqueue(transaction, certificateMessage(owner, fields.error, current?.not_after));
      await updateIssuance(transaction, row, fields);
    });
  }

  async #recordFailure(job: Job, error: Error): Promise<Date> {
    const { zone, row, current } = job;
    const failures = row.failures + 1;
    const is_rate_limited = error instanceof RateLimited;
    const isAboutNames = error instanceof NamesRefused;
    const limitEndMs = is_rate_limited ? error.until.getTime() : 0;
    const retry_at = new Date(Math.max(limitEndMs, Date.now() + retryDelayMs(failures, current)));
    // Only the message: the library's errors carry the whole request.
    const reason = toStoredText(error.message);
    this.#logger.warn({ zone: zone.name, reason }, 'cannot get a certificate');
    await this.#saveError(job, {
      failures,
      error: reason,
      retry_at,
      is_rate_limited,
      // An outage or a limit says nothing of what the CA refuses.
      ...(isAboutNames && { wildcard_refused_at: null, refusals: [] }),
    });
    return retry_at;
  }
}
