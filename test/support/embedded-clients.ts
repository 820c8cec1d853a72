// The smallest use of each server, for the tests of the embedded servers themselves.
import { Redis } from 'ioredis';
import { connect, type KV } from 'nats';
import pg from 'pg';

export type ServerUrls = Record<'postgres' | 'redis' | 'nats', { url: string }>;

export async function query(url: string, sql: string): Promise<pg.QueryResult> {
  const client = new pg.Client(url);
  // A restore ends every connection, even one that is closing. A query's own rejection reports it.
  client.on('error', () => undefined);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

export async function withRedis<T>(url: string, use: (redis: Redis) => Promise<T>): Promise<T> {
  const redis = new Redis(url, { retryStrategy: () => null });
  // The command's own rejection reports it.
  redis.on('error', () => undefined);
  return use(redis).finally(() => redis.disconnect());
}

export async function withBucket<T>(url: string, use: (bucket: KV) => Promise<T>): Promise<T> {
  const { host, username, password } = new URL(url);
  const nats = await connect({ servers: host, user: username, pass: password });
  try {
    return await use(await nats.jetstream({ timeout: 60_000 }).views.kv('notes'));
  } finally {
    await nats.close();
  }
}

export async function writeNotes({ postgres, redis, nats }: ServerUrls): Promise<void> {
  await query(postgres.url, "CREATE TABLE notes AS SELECT 'kept' AS note");
  await withRedis(redis.url, (client) => client.set('note', 'kept'));
  await withBucket(nats.url, (bucket) => bucket.put('note', 'kept'));
}

export const ALL_KEPT = ['kept', 'kept', 'kept'];

export async function readNotes({ postgres, redis, nats }: ServerUrls): Promise<unknown[]> {
  return [
    (await query(postgres.url, 'SELECT note FROM notes')).rows[0]?.note,
    await withRedis(redis.url, (client) => client.get('note')),
    await withBucket(nats.url, async (bucket) => (await bucket.get('note'))?.string()),
  ];
}
