import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { parseStoreUrl } from '@tidemark/contracts';
import { Redis, type RedisOptions, type SentinelAddress } from 'ioredis';
import { Outage } from '../async/outage.ts';
import { type Logger, warnOnceAMinute } from '../logger.ts';
import { type ProblemError, unavailable } from '../problem.ts';
import { SettingsError } from '../settings.ts';

const REPLY_TIMEOUT_MS = 4000;
const RECONNECT_DELAY_MS = 200;

const FAIL_FAST: RedisOptions = {
  // A queued or resent command would stall its request, and could record an old report as new.
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  commandTimeout: REPLY_TIMEOUT_MS,
  socketTimeout: REPLY_TIMEOUT_MS,
  connectTimeout: 3000,
  disconnectTimeout: 100,
  retryStrategy: () => RECONNECT_DELAY_MS,
  // After a failover the old primary stays connected, as a replica.
  reconnectOnError: (error) => error.message.includes('READONLY'),
};

/** `redis+sentinel://[user]:password@host:port,host:port/<primary's name>[/<database>]` */
function sentinelOptions(url: string): RedisOptions {
  const { scheme, username, password, hosts, path } = parseStoreUrl(url, 'Redis');
  const [name, database = '0'] = path;
  if (!name) throw new SettingsError("A Sentinel URL must end in the primary's name: …/tidemark");
  const sentinels = hosts.map((address) => {
    const { hostname, port } = new URL(`redis://${address}`);
    return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || 26_379) };
  });
  const tls = { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true };
  return {
    sentinels,
    name,
    db: Number(database),
    username,
    password,
    sentinelUsername: username,
    sentinelPassword: password,
    sentinelCommandTimeout: 1000,
    sentinelRetryStrategy: () => RECONNECT_DELAY_MS,
    failoverDetector: true,
    ...(scheme.startsWith('rediss') && tls),
  };
}

/** Node sends no server name (SNI) unless given one, and an IP address is not allowed as one. */
function serverNameOf(host: string | undefined): ConnectionOptions {
  return host && !isIP(host) ? { servername: host } : {};
}

/** The private part of ioredis that opens each connection to a sentinel. */
interface SentinelConnector {
  connectToSentinel(sentinel: SentinelAddress, options?: RedisOptions): Redis;
}

/** Each server gets its own name, which is also the one that its certificate is checked against. */
function sendServerNames(redis: Redis): void {
  const { options } = redis;
  if (!options.sentinels) {
    const given = typeof options.tls === 'object' ? options.tls : {};
    options.tls = { ...serverNameOf(options.host), ...given };
    return;
  }
  // What this returns for the primary is passed on to tls.connect.
  options.natMap = (address) => {
    const colon = address.lastIndexOf(':');
    const host = address.slice(0, colon);
    return { host, port: Number(address.slice(colon + 1)), ...serverNameOf(host) };
  };
  // The public option, sentinelTLS, could only give every sentinel the same name.
  const { connector } = redis as unknown as { connector: SentinelConnector };
  const connect = connector.connectToSentinel.bind(connector);
  connector.connectToSentinel = (sentinel, given) =>
    connect(sentinel, { ...given, tls: serverNameOf(sentinel.host) });
}

/** Undefined when the user may run neither INFO nor CONFIG. Hosted services often withhold one. */
async function readEvictionPolicy(redis: Redis): Promise<string | undefined> {
  const info = await redis.info('memory').catch(() => '');
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
  if (policy) return policy;
  const setting = await redis.config('GET', 'maxmemory-policy').catch(() => []);
  return (setting as string[])[1];
}

async function warnOfEviction(redis: Redis, logger: Logger): Promise<void> {
  const policy = await readEvictionPolicy(redis);
  if (policy === undefined || policy === 'noeviction') return;
  warnOnceAMinute(
    logger,
    `Redis has maxmemory-policy ${policy}, so it may drop Tidemark's keys when its memory is ` +
      'full. Set it to noeviction.',
  );
}

/** Connects in the background, for ever. Commands fail at once while there is no connection. */
export function connectRedis(url: string, logger: Logger): Redis {
  const options = { ...FAIL_FAST, lazyConnect: true };
  const redis = /^rediss?\+sentinel:/.test(url)
    ? new Redis({ ...options, ...sentinelOptions(url) })
    : new Redis(url, options);
  if (redis.options.tls) sendServerNames(redis);

  const outage = new Outage();
  redis.on('error', (error) => {
    if (outage.isNewCause(error)) logger.warn({ err: error }, 'cannot connect to Redis');
  });
  redis.on('ready', () => {
    outage.end();
    // On every connection, since a failover leads to a server with its own settings.
    void warnOfEviction(redis, logger);
  });
  // A failure also comes as an error event, and is retried.
  redis.connect().catch(() => {});
  return redis;
}

// Not anchored: some versions wrap the error of a command that a script ran in other text.
const REFUSALS: [RegExp, string][] = [
  [/\bOOM\b/, 'Redis is out of memory (OOM).'],
  [/\bMISCONF\b/, 'Redis cannot write to its disk (MISCONF).'],
  [/\bWRONGTYPE\b/, 'A key in Redis holds the wrong kind of value (WRONGTYPE).'],
  [
    /\bNOPERM\b|user executing the script|ACL failure/,
    'The Redis user lacks a permission (NOPERM).',
  ],
  [/\b(WRONGPASS|NOAUTH)\b/, 'Redis refused the user or password.'],
  [/\bREADONLY\b/, 'Redis is a read-only replica (READONLY).'],
  [/\bNOREPLICAS\b/, 'Redis has too few replicas to take a write (NOREPLICAS).'],
  [/\bLOADING\b/, 'Redis is loading its data (LOADING).'],
  [/\bBUSY\b/, 'Redis is busy with a script (BUSY).'],
];

function describeFailure(error: unknown): string {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  if (name === 'ReplyError') {
    const known = REFUSALS.find(([pattern]) => pattern.test(message));
    return known?.[1] ?? "Redis answered with an error; see the server's log.";
  }
  // The command cannot tell a server that is down from a refused password. The log does.
  return message === 'Command timed out'
    ? 'Redis did not answer in time.'
    : "There is no connection to Redis; see the server's log.";
}

/** The 503 for a failed command. Redis's own words can name keys and users, so only the log has them. */
export function redisFailure(error: unknown): ProblemError {
  return unavailable(describeFailure(error), error);
}
