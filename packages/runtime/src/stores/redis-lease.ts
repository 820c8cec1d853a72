import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { redisFailure } from './redis.ts';

const LEASE_MS = 2500;

// ARGV: our id, and the lease's length in ms, where 0 gives it up.
const HOLD = `
  if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
  redis.call('SET', KEYS[1], ARGV[1])
  return redis.call('PEXPIRE', KEYS[1], ARGV[2])`;

/** Gives some work to one replica at a time. It only saves work, since Redis may lose it. */
export class RedisLease {
  readonly #holder = randomUUID();
  readonly #redis: Redis;
  readonly #key: string;
  #isHeld = false;

  constructor(redis: Redis, key: string) {
    this.#redis = redis;
    this.#key = key;
  }

  /** Takes it if it is free, or extends it if it is ours. */
  async hold(lengthMs = LEASE_MS): Promise<boolean> {
    const held = await this.#redis
      .eval(HOLD, 1, this.#key, this.#holder, lengthMs)
      .catch((error) => {
        throw redisFailure(error);
      });
    this.#isHeld = held === 1;
    return this.#isHeld;
  }

  /** After the work has stopped: lets another replica take over at once. */
  async resign(): Promise<void> {
    if (this.#isHeld) await this.hold(0).catch(() => {});
  }
}
