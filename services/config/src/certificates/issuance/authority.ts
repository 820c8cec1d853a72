import type { LeftOutName } from '@tidemark/contracts';
import acme from 'acme-client';
import * as z from 'zod';
import type { CertificateParts } from '../../parts.ts';
import type { CertificateRow } from '../store.ts';
import { renewalIdOf } from '../x509.ts';
import { Nonces } from './nonces.ts';

const REQUEST_TIMEOUT_MS = 20_000;
const RATE_LIMIT_MS = 3_600_000;

const Time = z.iso.datetime({ offset: true }).transform(Date.parse);
const RenewalInfo = z.object({ suggestedWindow: z.object({ start: Time, end: Time }) });

const NameProblem = z.object({
  type: z.string().catch(''),
  subproblems: z
    .array(z.object({ identifier: z.object({ value: z.string() }), detail: z.string() }))
    .catch([]),
});

/** It says nothing of the order, which may still be good. */
export class CaUnavailable extends Error {}

export class RateLimited extends CaUnavailable {
  readonly until: Date;

  constructor(message: string, until: Date) {
    super(message);
    this.until = until;
  }
}

/** The CA will not issue for some of an order's names. */
export class NamesRefused extends Error {
  /** Empty if only the message says which. */
  readonly refusals: LeftOutName[];

  constructor(message: string, refusals: LeftOutName[]) {
    super(message);
    this.refusals = refusals;
  }
}

function retryTimeOf(header: string | undefined): Date {
  const atMs = /^\d+$/.test(header ?? '')
    ? Date.now() + Number(header) * 1000
    : Date.parse(header ?? '');
  return new Date(atMs || Date.now() + RATE_LIMIT_MS);
}

const nonces = new Nonces();

// The library's own retries sleep through a rate limit and then hide it. Our backoff outlives a restart.
acme.axios.interceptors.request.clear();
acme.axios.interceptors.response.clear();
acme.axios.defaults.timeout = REQUEST_TIMEOUT_MS;
acme.axios.interceptors.response.use(
  (response) => {
    const { status, data, headers } = response;
    const detail = data?.detail ?? `it answered ${status}`;
    if (status === 429) {
      throw new RateLimited(
        `The CA's rate limit is reached: ${detail}`,
        retryTimeOf(headers['retry-after']),
      );
    }
    if (status >= 500) throw new CaUnavailable(`The CA is failing: ${detail}`);
    const problem = status >= 400 && NameProblem.safeParse(data).data;
    if (
      problem &&
      (problem.subproblems.length > 0 ||
        /:(?:rejectedIdentifier|caa) |\bCAA\b/.test(`${problem.type} ${detail}`))
    ) {
      const refusals = problem.subproblems.map((each) => ({
        name: each.identifier.value,
        reason: each.detail,
      }));
      throw new NamesRefused(`The CA refused the order. ${detail}`, refusals);
    }
    if (status < 400 && response.config.method === 'post') nonces.keep(headers['replay-nonce']);
    return response;
  },
  (error) => {
    throw new CaUnavailable(`The CA cannot be reached: ${error.message || error.code}`);
  },
);

interface AccountRow {
  private_key: string;
  url: string | null;
}

/** The CA, and the one account that all replicas have there. */
export class Authority {
  readonly #parts: CertificateParts;
  readonly #directory: string;

  constructor(parts: CertificateParts) {
    this.#parts = parts;
    this.#directory = parts.settings.acmeDirectory ?? '';
  }

  async connect(): Promise<acme.Client> {
    const { database, keyring, settings } = this.#parts;
    const { acmeEmail: email, acmeEab: externalAccount } = settings;
    const [, kid, hmacKey] = /^(.+):(.+)$/.exec(externalAccount ?? '') ?? [];
    const account = await this.#readAccount();
    const client = new acme.Client({
      directoryUrl: this.#directory,
      accountKey: keyring.decrypt(account.private_key),
      accountUrl: account.url ?? undefined,
      externalAccountBinding: kid && hmacKey ? { kid, hmacKey } : undefined,
    });
    nonces.supply(client);
    if (account.url) return client;
    // Some CAs refuse an account without a contact, and the refusal uses up the binding key.
    if (externalAccount && !email)
      throw new Error(
        'TIDEMARK_ACME_EAB needs TIDEMARK_ACME_EMAIL, which the operator has not set.',
      );
    // A CA answers a known key with its account, so two replicas cannot make two.
    await client.createAccount({
      termsOfServiceAgreed: true,
      contact: email ? [`mailto:${email}`] : undefined,
    });
    const sql = 'UPDATE acme_accounts SET url = $2 WHERE directory = $1';
    await database.rows(sql, [this.#directory, client.getAccountUrl()]);
    return client;
  }

  /** When the CA would have it renewed (ARI). Null if it does not say, or cannot be asked. */
  async suggestRenewal({ id, chain }: CertificateRow): Promise<Date | null> {
    try {
      const { renewalInfo } = (await acme.axios.get(this.#directory)).data;
      const renewalId = renewalIdOf(chain);
      if (!renewalInfo || !renewalId) return null;
      const { data } = await acme.axios.get(`${renewalInfo}/${renewalId}`);
      const { start, end } = RenewalInfo.parse(data).suggestedWindow;
      // Spread over the window, and at the same place each time that it is asked.
      const share = Number.parseInt(id.slice(0, 4), 16) / 0x10000;
      return new Date(start + share * (end - start));
    } catch {
      return null;
    }
  }

  async #readAccount(): Promise<AccountRow> {
    const { database, keyring } = this.#parts;
    const sql = 'SELECT private_key, url FROM acme_accounts WHERE directory = $1';
    const [known] = await database.rows<AccountRow>(sql, [this.#directory]);
    if (known) return known;
    await database.rows('INSERT INTO acme_accounts VALUES ($1, $2) ON CONFLICT DO NOTHING', [
      this.#directory,
      keyring.encrypt(String(await acme.crypto.createPrivateEcdsaKey())),
    ]);
    return this.#readAccount();
  }
}
