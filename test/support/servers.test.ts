import { Redis } from 'ioredis';
import { connect } from 'nats';
import pg from 'pg';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { startTestServers } from './servers.ts';

afterEach(() => vi.unstubAllEnvs());

test('the helper gives a Postgres that makes databases, a Redis and a JetStream', async () => {
  const servers = await startTestServers();
  onTestFinished(() => servers.stop());

  const database = new pg.Client(servers.databaseUrl);
  await database.connect();
  expect((await database.query('CREATE DATABASE another')).command).toBe('CREATE');
  await database.end();

  const redis = new Redis(servers.redisUrl);
  expect(await redis.dbsize()).toBe(0);
  await redis.quit();

  const { host, username, password } = new URL(servers.natsUrl);
  const nats = await connect({ servers: host, user: username, pass: password });
  expect((await (await nats.jetstreamManager()).getAccountInfo()).streams).toBe(0);
  await nats.close();
});

test('an unknown kind of test servers is refused', async () => {
  vi.stubEnv('TIDEMARK_TEST_SERVERS', 'docker');
  await expect(startTestServers()).rejects.toThrow('"embedded" or "containers", not "docker"');
});
