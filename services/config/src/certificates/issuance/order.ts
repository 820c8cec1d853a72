import { LIMITS } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import acme from 'acme-client';
import type { CertificateParts } from '../../parts.ts';
import type { Draft } from '../../zones/drafts.ts';
import type { ZoneRow } from '../../zones/zone-store.ts';
import {
  asIssuer,
  challengeNameOf,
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
import { CaUnavailable, RateLimited } from './authority.ts';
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
    if (order.status === 'pending') await this.#validate(order);
    order = await this.#awaitCa(order);
    const keyPem = this.#parts.keyring.decrypt(this.#job.row.private_key ?? '');
    if (order.status === 'ready') {
      const [, request] = await acme.crypto.createCsr({ altNames: this.#job.names }, keyPem);
      order = await this.#awaitCa(await client.finalizeOrder(order, request));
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
    const isUsable =
      order && order.status !== 'invalid' && namesOf(order) === String(names.toSorted());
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

  async #validate(order: acme.Order): Promise<void> {
    const client = this.#client;
    const authorizations = await client.getAuthorizations(order);
    const open = authorizations
      .filter(({ status }) => status === 'pending')
      .map(({ identifier, challenges }) => {
        const challenge = challenges.find(({ type }) => type === 'dns-01');
        if (!challenge) throw new Error(`The CA offers no DNS challenge for ${identifier.value}.`);
        return { host: identifier.value, challenge };
      });
    if (open.length === 0) return;

    const wanted: Wanted[] = [];
    for (const { host, challenge } of open) {
      wanted.push({
        name: challengeNameOf(host, this.#job.zone.name),
        value: await client.getChallengeKeyAuthorization(challenge),
        isOwn: true,
      });
    }
    await this.#serve(wanted);
    await updateIssuance(this.#parts.database, this.#job.row);
    for (const { challenge } of open) {
      if (challenge.status === 'pending') await client.completeChallenge(challenge);
    }
  }

  /** Returns when the CA may be asked. docs/zones/https.md states the rule. */
  async #serve(wanted: Wanted[]): Promise<void> {
    const { zone, row, current, signal } = this.#job;
    const isUrgent = current !== undefined && isAboutToExpire(current);
    const verdict = await present(this.#parts, {
      ...asIssuer(zone.id),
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
    const authorizations = await this.#client.getAuthorizations(order);
    const problems = authorizations.flatMap(({ identifier, challenges }) =>
      challenges.flatMap(({ error }) =>
        error ? `${identifier.value}: ${Reflect.get(error, 'detail')}` : [],
      ),
    );
    await this.#finish({}, {});
    const ofOrder = order.error ? Reflect.get(order.error, 'detail') : `it is ${order.status}`;
    throw new Error(`The CA refused the order. ${problems[0] ?? ofOrder}`);
  }

  async #install(chain: string, keyPem: string): Promise<void> {
    const certificate = toNewCertificate(
      readCertificateAndKey(chain, keyPem),
      'acme',
      this.#parts.keyring,
    );
    const reason = `New certificate from ${certificate.issuer}`;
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
      return { ...draftWithout(locked, ({ isOwn }) => isOwn === true), ...draft };
    });
  }
}
