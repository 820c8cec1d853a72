import { randomBytes } from 'node:crypto';
import { GenericContainer, type StartedTestContainer, Wait } from 'testcontainers';
import type { TestServers } from './servers.ts';

const USER = 'tidemark';
const PORTS = { postgres: 5432, redis: 6379, nats: 4222 };
const STARTUP_TIMEOUT_MS = 120_000;

export async function startContainers(): Promise<TestServers> {
  const password = randomBytes(24).toString('hex');
  const postgres = new GenericContainer('postgres:17-alpine')
    .withEnvironment({ POSTGRES_USER: USER, POSTGRES_PASSWORD: password, POSTGRES_DB: USER })
    .withCommand(['postgres', '-c', 'fsync=off'])
    .withExposedPorts(PORTS.postgres)
    // The image first runs a temporary server, which logs the same line.
    .withWaitStrategy(Wait.forLogMessage(/database system is ready to accept connections/, 2));
  const redis = new GenericContainer('redis:7-alpine')
    .withCommand(['redis-server', '--appendonly', 'yes', '--requirepass', password])
    .withExposedPorts(PORTS.redis)
    .withWaitStrategy(Wait.forLogMessage(/Ready to accept connections/));
  const nats = new GenericContainer('nats:2.10-alpine')
    .withCommand(['nats-server', '--jetstream', '--user', USER, '--pass', password])
    .withExposedPorts(PORTS.nats)
    .withWaitStrategy(Wait.forLogMessage(/Server is ready/));

  const running: StartedTestContainer[] = [];
  async function start(container: GenericContainer, port: number): Promise<string> {
    const started = await container.withStartupTimeout(STARTUP_TIMEOUT_MS).start();
    running.push(started);
    return `${started.getHost()}:${started.getMappedPort(port)}`;
  }
  async function stop(): Promise<void> {
    await Promise.all(running.splice(0).map((container) => container.stop()));
  }

  const starts = [
    start(postgres, PORTS.postgres),
    start(redis, PORTS.redis),
    start(nats, PORTS.nats),
  ] as const;
  try {
    const [postgresAddress, redisAddress, natsAddress] = await Promise.all(starts);
    return {
      databaseUrl: `postgres://${USER}:${password}@${postgresAddress}/${USER}`,
      redisUrl: `redis://:${password}@${redisAddress}`,
      natsUrl: `nats://${USER}:${password}@${natsAddress}`,
      stop,
    };
  } catch (error) {
    await Promise.allSettled(starts);
    await stop();
    throw error;
  }
}
