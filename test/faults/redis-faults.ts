import { cpSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { REDIS_KEYS } from '@tidemark/runtime';
import type { Redis } from 'ioredis';
import { withRedis } from '../support/embedded-clients.ts';
import { type Fault, linger, type Scene } from './scene.ts';

/** Lets the writers write, and then takes something away. */
function removal(remove: (client: Redis) => Promise<unknown>, { losesReports = false } = {}) {
  return (scene: Scene): Promise<void> =>
    scene.exclusively('redis', async () => {
      await linger(scene);
      const fromMs = Date.now();
      await withRedis(scene.cluster.stores.redis.url, remove);
      if (losesReports) scene.history.reportLosses.push({ fromMs, untilMs: Date.now() });
    });
}

export const FLUSH_REDIS: Fault = {
  name: 'flush redis',
  losesData: true,
  strike: removal((client) => client.flushall(), { losesReports: true }),
};

export const PUT_BACK_REDIS: Fault = {
  name: 'put back redis',
  losesData: true,
  strike: (scene) =>
    scene.exclusively('redis', async () => {
      const { redis } = scene.cluster.stores;
      const copyDir = `${redis.storeDir}-copy`;
      // Redis only appends to its files, and starts on one whose last command is cut short.
      cpSync(redis.storeDir, copyDir, { recursive: true });
      await linger(scene);

      const fromMs = Date.now();
      await redis.kill();
      await rm(redis.storeDir, { recursive: true });
      await rename(copyDir, redis.storeDir);
      await redis.start(scene.signal);
      scene.history.reportLosses.push({ fromMs, untilMs: Date.now() });
    }),
};

function keyLoss(key: string, options?: { losesReports: boolean }): Fault {
  return { name: `lose ${key}`, strike: removal((client) => client.del(key), options) };
}

const { polls, reports, heartbeats, recording } = REDIS_KEYS;

export const KEY_LOSSES: Fault[] = [
  ...[polls, reports, heartbeats, recording].map(
    (key): Fault => ({ ...keyLoss(key, { losesReports: true }), losesData: true }),
  ),
  { ...keyLoss(REDIS_KEYS.publisherCheckpoint), losesData: true },
  // None of these excuses a resync.
  keyLoss(REDIS_KEYS.confirmations),
  keyLoss(REDIS_KEYS.publisherLease),
  keyLoss(REDIS_KEYS.rolloutsLease),
];
