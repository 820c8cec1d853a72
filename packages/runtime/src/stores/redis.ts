import { parseStoreUrl } from '@tidemark/contracts';
import { Redis, type RedisOptions } from 'ioredis';
import { Outage } from '../async/outage.ts';
import type { Logger } from '../logger.ts';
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

/** Connects in the background, for ever. Commands fail at once while there is no connection. */
export function connectRedis(url: string, logger: Logger): Redis {
  const redis = /^rediss?\+sentinel:/.test(url)
    ? new Redis({ ...FAIL_FAST, ...sentinelOptions(url) })
    : new Redis(url, FAIL_FAST);

  const outage = new Outage();
  redis.on('error', (error) => {
    if (outage.isNewCause(error)) logger.warn({ err: error }, 'cannot reach Redis');
  });
  redis.on('ready', () => outage.end());
  return redis;
}
