import { LIMITS, listSome } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import acme from 'acme-client';
import type { CertificateParts } from '../../parts.ts';
import type { Draft } from '../../zones/drafts.ts';
import type { ZoneRow } from '../../zones/zone-store.ts';
import {
  asIssuer,
  commitForAcme,
  draftWithout,
  present,
  type Wanted,
  whyNotServed,
} from '../challenges.ts';
import { readCertificateAndKey } from '../pem.ts';
import { type CertificateRow, toNewCertificate } from '../store.ts';
import { renewalIdOf } from '../x509.ts';
import { withinAllowance } from './allowance.ts';
import { CaUnavailable, NamesRefused, RateLimited } from './authority.ts';
import { failureOf, isOpen, nameOf, readAuthorizations } from './authorizations.ts';
import { findChallengePlaces } from './challenge-places.ts';
import type { Names } from './names.ts';
import { isAboutToExpire, withinLifeMs } from './schedule.ts';
import { type IssuanceRow, updateIssuance } from './store.ts';

const HOUR_MS = 3_600_000;
const ASK_CA_EVERY_MS = 1000;
const CA_TIMEOUT_MS = 180_000;

export interface Job extends Names {
  zone: ZoneRow;
  row: IssuanceRow;
  current: CertificateRow | undefined;
  isRenewal: boolean;
  signal: AbortSignal;
}

function namesOf(order: acme.Order): string {
  return String(order.identifiers.map(({ value }) => value).sort());
}

/** One attempt at a certificate. Each step is stored first, so that another replica can go on from it. */
export class Order {
  readonly #parts: CertificateParts;
  readonly #client: acme.Client;
  readonly #job: Job;

  constructor(parts: CertificateParts, client: acme.Client, job: Job) {
    this.#parts = parts;
    this.#client = client;
    this.#job = job;
  }

  async complete(): Promise<void> {
    const client = this.#client;
    let order = (await this.#findUnderWay()) ?? (await this.#create());
    if (order.status === 'pending') await this.#authorize(order);
    order = await this.#awaitCa(await client.getOrder(order));
    const keyPem = this.#parts.keyring.decrypt(this.#job.row.private_key ?? '');
    if (order.status === 'ready') {
      const [, request] = await acme.crypto.createCsr({ altNames: this.#job.names }, keyPem);
      order = await this.#awaitCa(await this.#finalize(order, request));
    }
    if (order.status !== 'valid') return this.#giveUp(order);
    await this.#install(await client.getCertificate(order), keyPem);
  }

  async #findUnderWay(): Promise<acme.Order | null> {
    const { row, names } = this.#job;
    if (!row.order_url || !this.#parts.keyring.canDecrypt(row.private_key ?? '')) return null;
    const order = await this.#client
      .getOrder({ url: row.order_url } as acme.Order)
      .catch((error) => {
        // Any other error means that the CA has forgotten it.
        if (error instanceof CaUnavailable) throw error;
        return null;
      });
    // A CA can keep a stalled order for months.
    const isRecent = Date.now() - (row.ordered_at.at(-1)?.getTime() ?? 0) < HOUR_MS;
    const isUsable =
      order &&
      isRecent &&
      order.status !== 'invalid' &&
      namesOf(order) === String(names.toSorted());
    return isUsable ? order : null;
  }

  async #create(): Promise<acme.Order> {
    const { database, keyring } = this.#parts;
    const { zone, row, names, current, isRenewal } = this.#job;
    const recent = row.ordered_at.filter((at) => at.getTime() > Date.now() - HOUR_MS);
    if (recent[0] && recent.length >= LIMITS.ordersPerZoneAndHour) {
      const detail = `A zone can make ${LIMITS.ordersPerZoneAndHour} orders an hour.`;
      throw new RateLimited(detail, new Date(recent[0].getTime() + HOUR_MS));
    }
    const private_key = keyring.encrypt(String(await acme.crypto.createPrivateEcdsaKey()));
    await updateIssuance(database, row, { order_url: null, private_key });

    // A renewal that the CA suggested is free of its rate limits. It may refuse the claim, so only once.
    const isSuggested = current && row.renew_at && row.failures === 0;
    const request = {
      identifiers: names.map((value) => ({ type: 'dns', value })),
      replaces: (isSuggested && renewalIdOf(current.chain)) || undefined,
    };
    const order = await withinAllowance(this.#parts, { orgId: zone.org_id, isRenewal }, () =>
      this.#client.createOrder(request),
    );
    await updateIssuance(database, row, {
      order_url: order.url,
      ordered_at: [...recent, new Date()],
    });
    return order;
  }

  /** Waits for the result of every name, so that one order finds all that the CA refuses. */
  async #authorize(order: acme.Order): Promise<void> {
    const { signal } = this.#job;
    const authorizations = await readAuthorizations(this.#client, order.authorizations);
    let open = authorizations.filter(isOpen);
    if (open.length > 0) await this.#answerChallenges(open);

    const deadlineMs = performance.now() + CA_TIMEOUT_MS;
    const settled = authorizations.filter((each) => !isOpen(each));
    while (open.length > 0 && performance.now() < deadlineMs) {
      await pause(ASK_CA_EVERY_MS, signal);
      signal.throwIfAborted();
      const latest = await readAuthorizations(
        this.#client,
        open.map(({ url }) => url),
      );
      settled.push(...latest.filter((each) => !isOpen(each)));
      open = latest.filter(isOpen);
    }
    // In one order, whatever the CA's, so that the error reads the same at each attempt.
    const refusals = settled
      .flatMap((each) => failureOf(each) ?? [])
      .sort((a, b) => a.name.length - b.name.length || a.name.localeCompare(b.name));
    if (open.length + refusals.length === 0) return;

    // A CA hands out its pending ones again, with the next order.
    for (const stalled of [...open, ...settled].filter(({ status }) => status === 'pending')) {
      await this.#client.deactivateAuthorization(stalled).catch(() => {});
    }
    await this.#finish({}, {});
    const [first] = refusals;
    if (!first) throw new Error(`The CA has not validated ${listSome(open.map(nameOf))} in time.`);
    throw new NamesRefused(`The CA refused the order. ${first.name}: ${first.reason}`, refusals);
  }

  async #answerChallenges(open: acme.Authorization[]): Promise<void> {
    const { database } = this.#parts;
    const { zone, row } = this.#job;
    const places = await findChallengePlaces(database, zone, open.map(nameOf));
    // The zone's own is always awaited, since it has the CNAMEs that lead to the others.
    const wantedByZone = new Map<string, Wanted[]>([[zone.id, []]]);
    const unanswered: acme.Authorization['challenges'] = [];
    for (const authorization of open) {
      const host = nameOf(authorization);
      const challenge = authorization.challenges.find(({ type }) => type === 'dns-01');
      const place = places.get(host);
      if (!challenge || !place) throw new Error(`The CA offers no DNS challenge for ${host}.`);
      if ('obstacle' in place) throw new Error(place.obstacle);
      const { zoneId, name } = place;
      const value = await this.#client.getChallengeKeyAuthorization(challenge);
      const forZone = zoneId === zone.id ? undefined : zone.id;
      wantedByZone.set(zoneId, [
        ...(wantedByZone.get(zoneId) ?? []),
        { name, value, isOwn: true, forZone },
      ]);
      if (challenge.status === 'pending') unanswered.push(challenge);
    }
    for (const [zoneId, wanted] of wantedByZone) await this.#serve(zoneId, wanted);
    await updateIssuance(database, row);
    for (const challenge of unanswered) await this.#client.completeChallenge(challenge);
  }

  /** A CA checks CAA again at this step. */
  async #finalize(order: acme.Order, request: Buffer): Promise<acme.Order> {
    try {
      return await this.#client.finalizeOrder(order, request);
    } catch (error) {
      if (error instanceof NamesRefused) await this.#finish({}, {});
      throw error;
    }
  }

  /** Returns when the CA may be asked. docs/zones/https.md states the rule. */
  async #serve(zoneId: string, wanted: Wanted[]): Promise<void> {
    const { row, current, signal } = this.#job;
    const isUrgent = current !== undefined && isAboutToExpire(current);
    const verdict = await present(this.#parts, {
      ...asIssuer(zoneId),
      wanted,
      ignoreOffline: row.failures > 0 || isUrgent,
      timeoutMs: withinLifeMs(this.#parts.settings.timing.laggingAfterMs, current),
      signal,
    });
    signal.throwIfAborted();
    const why = whyNotServed(verdict);
    if (why && !(isUrgent && verdict.isServedAnywhere)) throw new Error(why);
  }

  async #awaitCa(first: acme.Order): Promise<acme.Order> {
    const { signal } = this.#job;
    const deadlineMs = performance.now() + CA_TIMEOUT_MS;
    let order = first;
    while (order.status === 'pending' || order.status === 'processing') {
      if (performance.now() > deadlineMs)
        throw new Error(`The CA has left the order ${order.status}.`);
      await pause(ASK_CA_EVERY_MS, signal);
      signal.throwIfAborted();
      order = await this.#client.getOrder(order);
    }
    return order;
  }

  async #giveUp(order: acme.Order): Promise<never> {
    await this.#finish({}, {});
    const detail = order.error ? Reflect.get(order.error, 'detail') : `It is ${order.status}.`;
    throw new NamesRefused(`The CA refused the order. ${detail}`, []);
  }

  async #install(chain: string, keyPem: string): Promise<void> {
    const certificate = toNewCertificate(
      readCertificateAndKey(chain, keyPem),
      'acme',
      this.#parts.keyring,
    );
    const leftOut = this.#job.leftOut.map(({ name }) => name);
    const without = leftOut.length > 0 ? `, without ${listSome(leftOut, 3)}` : '';
    const reason = `New certificate from ${certificate.issuer}${without}`;
    await this.#finish(
      { certificate, reason },
      { renew_at: null, renewal_info_at: null, is_renewal_requested: false },
    );
  }

  /** The order's end and the removal of its challenges are one transaction. */
  async #finish(draft: Draft, fields: Partial<IssuanceRow>): Promise<void> {
    const { zone, row } = this.#job;
    await commitForAcme(this.#parts, asIssuer(zone.id), async (locked, transaction) => {
      await updateIssuance(transaction, row, { ...fields, order_url: null, private_key: null });
      return {
        ...draftWithout(locked, ({ isOwn, forZone }) => isOwn === true && !forZone),
        ...draft,
      };
    });
    const others = await this.#parts.database.rows<{ id: string }>(
      'SELECT id FROM zones WHERE challenges IS NOT NULL AND NOT deleted AND challenges @> $1',
      [JSON.stringify([{ forZone: zone.id }])],
    );
    for (const { id } of others) {
      await commitForAcme(this.#parts, asIssuer(id), async (other) =>
        draftWithout(other, ({ forZone }) => forZone === zone.id),
      );
    }
  }
}
