import proxyAddr from '@fastify/proxy-addr';
import { DurationMs, fieldErrors, Mailbox } from '@tidemark/contracts';
import * as z from 'zod';

const Count = z
  .string()
  .regex(/^\d{1,9}$/, 'must be a whole number')
  .transform(Number);

function atLeast(minimum: number, fallback: number): z.ZodType<number> {
  return Count.pipe(z.number().min(minimum, `must be at least ${minimum}`)).default(fallback);
}

function period(fallbackMs: number): z.ZodType<number> {
  const inRange = (durationMs: number): boolean => durationMs >= 50 && durationMs <= 7 * 86_400_000;
  return DurationMs.refine(inRange, 'must be between 50ms and 7d').default(fallbackMs);
}

// The message leaves the value out, since it holds a password.
function storeUrl(...schemes: string[]): z.ZodType<string | undefined> {
  const prefixes = schemes.map((scheme) => `${scheme}://`);
  const hasScheme = (url: string): boolean => prefixes.some((prefix) => url.startsWith(prefix));
  return z
    .string()
    .refine(hasScheme, `must start with ${prefixes.join(' or ')}`)
    .optional();
}

/** What keeps the Postgres client from using the URL. It would fail on every try, saying little. */
function faultInDatabaseUrl(url: string): string | null {
  const [, hosts = ''] = /^[a-z]+:\/\/(?:[^?]*@)?([^/?]*)/.exec(url) ?? [];
  // A URL for a Unix socket has no host before its path.
  const withHost = url.replace('@/', '@localhost/');
  const isValid = URL.canParse(withHost);
  const hostParameter = isValid ? new URL(withHost).searchParams.get('host') : null;
  if ((hostParameter || hosts).includes(','))
    return 'must name one host; for failover, use a name or a proxy that leads to the primary';
  return isValid ? null : 'is not a URL; percent-encode special characters in the password';
}

const DatabaseUrl = storeUrl('postgres', 'postgresql').pipe(
  z
    .string()
    .optional()
    .superRefine((url, context) => {
      const fault = url && faultInDatabaseUrl(url);
      if (fault) context.addIssue(fault);
    }),
);

const RedisUrl = storeUrl('redis', 'rediss', 'redis+sentinel', 'rediss+sentinel');

const AddressRanges = z.string().transform((text, context) => {
  const ranges = text.split(',').map((range) => range.trim());
  try {
    proxyAddr.compile(ranges);
  } catch (error) {
    context.addIssue((error as Error).message);
  }
  return ranges;
});

// The message leaves the value out.
const SecretKeys = z
  .string()
  .transform((text) => text.split(',').map((secret) => secret.trim()))
  .refine(
    (secrets) => secrets.every(({ length }) => length >= 32),
    'must be at least 32 random characters, or several such values with commas between',
  );

const HostNames = z
  .string()
  .transform((text) => text.split(',').map((name) => name.trim().toLowerCase().replace(/\.$/, '')))
  .refine(
    (names) => names.every((name) => z.hostname().safeParse(name).success),
    'must be host names with commas between',
  );

/** Every setting of the services. `npm run docs` writes their reference from this. */
export const Environment = z.object({
  TIDEMARK_DATABASE_URL: DatabaseUrl.describe('Where Postgres is'),
  TIDEMARK_REDIS_URL: RedisUrl.describe('Where Redis is'),
  TIDEMARK_NATS_URL: storeUrl('nats', 'tls').describe('Where NATS is'),
  TIDEMARK_NATS_REPLICAS: atLeast(1, 1).describe('Copies of each stream; 3 in a cluster'),
  TIDEMARK_HOST: z.string().default('127.0.0.1').describe('Where `serve` listens'),
  TIDEMARK_PORT: Count.pipe(z.number().max(65_535, 'must be at most 65535'))
    .optional()
    .describe('Its port'),
  TIDEMARK_TRUSTED_PROXIES: AddressRanges.default([]).describe('Whose X-Forwarded-For is believed'),
  TIDEMARK_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info')
    .describe('What is logged'),
  TIDEMARK_POLL_INTERVAL: period(30_000).describe('How often nodes poll, and the longest hold'),
  TIDEMARK_LAGGING_AFTER: period(60_000).describe('When a pending node becomes lagging'),
  TIDEMARK_OFFLINE_AFTER: period(180_000).describe('The silence that makes a node offline'),
  TIDEMARK_LOG_WINDOW: atLeast(10, 100_000).describe('Log entries that a cursor can name'),
  TIDEMARK_VERSIONS_KEPT: atLeast(2, 10_000).describe('Versions kept of each zone'),
  TIDEMARK_CONFIRMATIONS_KEPT: atLeast(1, 500_000).describe('Confirmations kept, for lags'),
  TIDEMARK_AUDIT_KEPT: DurationMs.refine(
    (durationMs) => durationMs >= 86_400_000,
    'must be at least 1d',
  )
    .default(365 * 86_400_000)
    .describe('How long audit entries are kept'),
  TIDEMARK_ZONES_PER_ORG: atLeast(1, 250_000).describe("An organisation's zones"),
  TIDEMARK_PREPARED_STATEMENTS: z
    .stringbool()
    .default(true)
    .describe('False if a pooler lacks them'),
  TIDEMARK_MIB_PER_ORG: atLeast(1, 128).describe("The size of an organisation's zones, as JSON"),
  TIDEMARK_EXCLUSIONS_PER_ORG: atLeast(1, 10_000).describe("An organisation's WAF exclusions"),
  TIDEMARK_HOSTS_PER_ZONE: atLeast(1, 10_000).describe("A proxied zone's A, AAAA and CNAME sets"),
  TIDEMARK_OPEN_REQUESTS_PER_ORG: atLeast(1, 100).describe('Open requests to config'),
  TIDEMARK_REQUESTS_PER_SECOND: atLeast(1, 2000).describe('For each token'),
  TIDEMARK_FAILED_SIGN_INS_PER_MINUTE: atLeast(1, 300).describe('For each address'),
  TIDEMARK_HELD_POLLS_PER_NODE: atLeast(1, 8).describe('Polls that a node may hold open'),
  TIDEMARK_WAITS_PER_TOKEN: atLeast(1, 1000).describe('Held answers and event streams'),
  TIDEMARK_NAMESERVERS: HostNames.optional().describe("The fleet's name servers, for NS and SOA"),
  TIDEMARK_HOSTMASTER: Mailbox.optional().describe("The SOA's contact"),
  TIDEMARK_SECRET_KEY: SecretKeys.default([]).describe('Encrypts private keys and webhooks'),
  TIDEMARK_WEBHOOK_ALLOW: AddressRanges.default([]).describe('Private ranges open to webhooks'),
  TIDEMARK_ACME_DIRECTORY: z
    .url({ protocol: /^https?$/, error: 'must be a URL' })
    .optional()
    .describe("The CA's directory URL"),
  TIDEMARK_ACME_EMAIL: z.email('must be an email address').optional().describe("The CA's contact"),
  TIDEMARK_ACME_EAB: z
    .string()
    .regex(/^.+:[\w=+/-]+$/, "must be the CA's key id, a colon, and its HMAC key")
    .optional()
    .describe('External account binding, as `key-id:hmac-key`'),
  TIDEMARK_ACME_ORDERS_PER_ORG: atLeast(1, 30).describe('Certificate orders an hour'),
});

const Settings = Environment.refine(
  (values) => values.TIDEMARK_NAMESERVERS || !values.TIDEMARK_HOSTMASTER,
  { path: ['TIDEMARK_HOSTMASTER'], message: 'needs TIDEMARK_NAMESERVERS' },
).transform((values) => ({
  databaseUrl: values.TIDEMARK_DATABASE_URL,
  redisUrl: values.TIDEMARK_REDIS_URL,
  natsUrl: values.TIDEMARK_NATS_URL,
  natsReplicas: values.TIDEMARK_NATS_REPLICAS,
  host: values.TIDEMARK_HOST,
  port: values.TIDEMARK_PORT,
  trustedProxies: values.TIDEMARK_TRUSTED_PROXIES,
  logLevel: values.TIDEMARK_LOG_LEVEL,
  timing: {
    pollIntervalMs: values.TIDEMARK_POLL_INTERVAL,
    laggingAfterMs: values.TIDEMARK_LAGGING_AFTER,
    offlineAfterMs: values.TIDEMARK_OFFLINE_AFTER,
  },
  logWindow: values.TIDEMARK_LOG_WINDOW,
  versionsKept: values.TIDEMARK_VERSIONS_KEPT,
  confirmationsKept: values.TIDEMARK_CONFIRMATIONS_KEPT,
  auditKeptMs: values.TIDEMARK_AUDIT_KEPT,
  zonesPerOrg: values.TIDEMARK_ZONES_PER_ORG,
  preparedStatements: values.TIDEMARK_PREPARED_STATEMENTS,
  bytesPerOrg: values.TIDEMARK_MIB_PER_ORG * 2 ** 20,
  historyBytesPerOrg: 2 * values.TIDEMARK_MIB_PER_ORG * 2 ** 20,
  exclusionsPerOrg: values.TIDEMARK_EXCLUSIONS_PER_ORG,
  hostsPerZone: values.TIDEMARK_HOSTS_PER_ZONE,
  openRequestsPerOrg: values.TIDEMARK_OPEN_REQUESTS_PER_ORG,
  requestsPerSecond: values.TIDEMARK_REQUESTS_PER_SECOND,
  failedSignInsPerMinute: values.TIDEMARK_FAILED_SIGN_INS_PER_MINUTE,
  heldPollsPerNode: values.TIDEMARK_HELD_POLLS_PER_NODE,
  waitsPerToken: values.TIDEMARK_WAITS_PER_TOKEN,
  authority: values.TIDEMARK_NAMESERVERS
    ? { nameservers: values.TIDEMARK_NAMESERVERS, hostmaster: values.TIDEMARK_HOSTMASTER }
    : null,
  secretKeys: values.TIDEMARK_SECRET_KEY,
  webhookRanges: values.TIDEMARK_WEBHOOK_ALLOW,
  acme: {
    directory: values.TIDEMARK_ACME_DIRECTORY,
    email: values.TIDEMARK_ACME_EMAIL,
    externalAccount: values.TIDEMARK_ACME_EAB,
    ordersPerOrgAndHour: values.TIDEMARK_ACME_ORDERS_PER_ORG,
  },
}));
export type Settings = z.output<typeof Settings>;

export class SettingsError extends Error {}

export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  const given = Object.entries(environment).filter(([, value]) => value !== '');
  const parsed = Settings.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const errors = fieldErrors(parsed.error, 'environment');
    throw new SettingsError(errors.map(({ field, message }) => `${field}: ${message}`).join('\n'));
  }

  return parsed.data;
}

/** Settings that are allowed, but probably not meant. */
export function settingsWarnings({ timing }: Settings): string[] {
  const { offlineAfterMs, pollIntervalMs } = timing;
  if (offlineAfterMs >= 3 * pollIntervalMs) return [];
  return [
    `TIDEMARK_OFFLINE_AFTER (${offlineAfterMs / 1000}s) is less than three times ` +
      `TIDEMARK_POLL_INTERVAL (${pollIntervalMs / 1000}s), so a healthy node can be shown as offline.`,
  ];
}

const STORE_VARIABLES = {
  databaseUrl: 'TIDEMARK_DATABASE_URL',
  redisUrl: 'TIDEMARK_REDIS_URL',
  natsUrl: 'TIDEMARK_NATS_URL',
} as const;

/** There is no default address or password for any store. */
export function requireUrl(settings: Settings, store: keyof typeof STORE_VARIABLES): string {
  const url = settings[store];
  if (url === undefined) throw new SettingsError(`${STORE_VARIABLES[store]} is not set`);
  return url;
}
