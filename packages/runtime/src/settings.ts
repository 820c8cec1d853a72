import proxyAddr from '@fastify/proxy-addr';
import { DurationMs, fieldErrors, Mailbox, parseEndpoint } from '@tidemark/contracts';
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

const DatabaseUrl = storeUrl('postgres', 'postgresql').superRefine((url, context) => {
  const fault = url && context.issues.length === 0 && faultInDatabaseUrl(url);
  if (fault) context.addIssue(fault);
});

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

const Listen = z.string().transform((text, context) => {
  const endpoint = parseEndpoint(text);
  if (!endpoint) context.addIssue('must be an address and a port, like 192.0.2.1:53 or [::]:53');
  return endpoint ?? z.NEVER;
});

const Resolvers = z
  .string()
  .transform((text) => text.split(',').map((address) => address.trim()))
  .pipe(z.array(Listen));

const HostNames = z
  .string()
  .transform((text) => text.split(',').map((name) => name.trim().toLowerCase().replace(/\.$/, '')))
  .refine(
    (names) => names.every((name) => z.hostname().safeParse(name).success),
    'must be host names with commas between',
  );

/** What the members of one of the provider's groups get. With no `org`, it covers the whole fleet. */
export interface Grant {
  group: string;
  role: 'operator' | 'write' | 'read';
  org?: string;
}

const GRANT = /^(.+)=(operator|read|(?:read|write):[\w.-]+)$/;

const Grants = z.string().transform((text, context) =>
  text.split(',').flatMap((item): Grant[] => {
    const [, group, rights] = GRANT.exec(item.trim().replace(/\s*=\s*/g, '=')) ?? [];
    if (!group || !rights) {
      const forms = 'group=operator, group=read, group=write:org or group=read:org';
      context.addIssue(`${JSON.stringify(item.trim())} is not like ${forms}`);
      return [];
    }
    const [role, org] = rights.split(':');
    return [{ group, role: role as Grant['role'], org: org?.toLowerCase() }];
  }),
);

const Issuer = z
  .url('must be a URL')
  .regex(
    /^https:|^http:\/\/(127\.0\.0\.1|localhost|\[::1\])([:/]|$)/,
    'must be https, unless it is on loopback',
  );

/** Every setting of the services. `npm run docs` writes their reference from this. */
export const Environment = z.object({
  databaseUrl: DatabaseUrl.describe('Where Postgres is'),
  redisUrl: RedisUrl.describe('Where Redis is'),
  natsUrl: storeUrl('nats', 'tls').describe('Where NATS is'),
  natsReplicas: atLeast(1, 1).describe('Copies of each stream; 3 in a cluster'),
  host: z.string().default('127.0.0.1').describe('Where `serve` listens'),
  port: Count.pipe(z.number().max(65_535, 'must be at most 65535')).optional().describe('Its port'),
  dnsListen: Listen.optional().describe('Where config takes RFC 2136 updates, as `address:port`'),
  trustedProxies: AddressRanges.default([]).describe('Whose X-Forwarded-For is believed'),
  logLevel: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info')
    .describe('What is logged'),
  pollInterval: period(30_000).describe('How often nodes poll, and the longest hold'),
  laggingAfter: period(60_000).describe('When a pending node becomes lagging'),
  offlineAfter: period(180_000).describe('The silence that makes a node offline'),
  logWindow: atLeast(10, 100_000).describe('Log entries that a cursor can name'),
  versionsKept: atLeast(2, 10_000).describe('Versions kept of each zone'),
  confirmationsKept: atLeast(1, 500_000).describe('Confirmations kept, for lags'),
  auditKept: DurationMs.refine((durationMs) => durationMs >= 86_400_000, 'must be at least 1d')
    .default(365 * 86_400_000)
    .describe('How long audit entries are kept'),
  zonesPerOrg: atLeast(1, 250_000).describe("An organisation's zones"),
  preparedStatements: z.stringbool().default(true).describe('False if a pooler lacks them'),
  mibPerOrg: atLeast(1, 128).describe("The size of an organisation's zones, as JSON"),
  exclusionsPerOrg: atLeast(1, 10_000).describe("An organisation's WAF exclusions"),
  hostsPerZone: atLeast(1, 10_000).describe("A proxied zone's A, AAAA and CNAME sets"),
  openRequestsPerOrg: atLeast(1, 100).describe('Open requests to config'),
  requestsPerSecond: atLeast(1, 2000).describe('For each token'),
  failedSignInsPerMinute: atLeast(1, 300).describe('For each address'),
  heldPollsPerNode: atLeast(1, 8).describe('Polls that a node may hold open'),
  waitsPerToken: atLeast(1, 1000).describe('Held answers and event streams'),
  nameservers: HostNames.optional().describe("The fleet's name servers, for NS and SOA"),
  hostmaster: Mailbox.optional().describe("The SOA's contact"),
  secretKey: SecretKeys.default([]).describe('Encrypts private keys, webhooks and signing tokens'),
  webhookAllow: AddressRanges.default([]).describe('Private ranges open to webhooks'),
  dnssecResolvers: Resolvers.default([]).describe("Who is asked for a parent's DS records"),
  acmeDirectory: z
    .url({ protocol: /^https?$/, error: 'must be a URL' })
    .optional()
    .describe("The CA's directory URL"),
  acmeEmail: z
    .email('must be an email address')
    .optional()
    .describe("The CA's contact. A new account with a binding needs it"),
  acmeEab: z
    .string()
    .regex(/^.+:[\w=+/-]+$/, "must be the CA's key id, a colon, and its HMAC key")
    .optional()
    .describe('External account binding, as `key-id:hmac-key`'),
  acmeOrdersPerOrg: atLeast(1, 30).describe('Certificate orders an hour'),
  oidcIssuer: Issuer.optional().describe('The OpenID Connect provider at which people sign in'),
  oidcClientId: z.string().optional().describe("Tidemark's client id there"),
  oidcClientSecret: z.string().optional().describe('Its secret, unless it is a public client'),
  oidcRoles: Grants.default([]).describe("Each group's role, like `sre=operator,shop=write:acme`"),
  oidcGroupsClaim: z.string().default('groups').describe("The claim that lists a person's groups"),
  oidcLifetime: period(12 * 3_600_000).describe('How long a sign-in lasts'),
});

/** `zonesPerOrg` is read from TIDEMARK_ZONES_PER_ORG. */
export function variableOf(setting: string): string {
  return `TIDEMARK_${setting.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

const Settings = Environment.refine(({ nameservers, hostmaster }) => nameservers || !hostmaster, {
  path: ['hostmaster'],
  message: 'needs TIDEMARK_NAMESERVERS',
})
  .refine(
    ({ oidcIssuer, oidcClientId, oidcRoles }) =>
      !oidcIssuer || (oidcClientId && oidcRoles.length > 0),
    {
      path: ['oidcIssuer'],
      message: 'needs TIDEMARK_OIDC_CLIENT_ID and TIDEMARK_OIDC_ROLES',
    },
  )
  .transform(({ pollInterval, laggingAfter, offlineAfter, auditKept, mibPerOrg, ...values }) => {
    const { nameservers, hostmaster, secretKey, webhookAllow, ...rest } = values;
    return {
      ...rest,
      timing: {
        pollIntervalMs: pollInterval,
        laggingAfterMs: laggingAfter,
        offlineAfterMs: offlineAfter,
      },
      auditKeptMs: auditKept,
      bytesPerOrg: mibPerOrg * 2 ** 20,
      historyBytesPerOrg: 2 * mibPerOrg * 2 ** 20,
      authority: nameservers ? { nameservers, hostmaster } : null,
      /** Where there is no `authority`, Route 53 and RFC 2136 show what the agents have, and are not refused. */
      showsAgentsNameservers: false,
      secretKeys: secretKey,
      webhookRanges: webhookAllow,
    };
  });
export type Settings = z.output<typeof Settings>;

export class SettingsError extends Error {}

export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  const names = Object.keys(Environment.shape);
  const given = names.map((name) => [name, environment[variableOf(name)] || undefined]);
  const parsed = Settings.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const errors = fieldErrors(parsed.error, 'environment');
  const lines = errors.map(({ field, message }) => `${variableOf(field)}: ${message}`);
  throw new SettingsError(lines.join('\n'));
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

/** There is no default address or password for any store. */
export function requireUrl(
  settings: Settings,
  store: `${'database' | 'redis' | 'nats'}Url`,
): string {
  const url = settings[store];
  if (url === undefined) throw new SettingsError(`${variableOf(store)} is not set`);
  return url;
}
