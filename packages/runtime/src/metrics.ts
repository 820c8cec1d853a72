import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { LogFollower } from './log/log-follower.ts';

export { Counter, Gauge, Histogram, type Registry } from 'prom-client';

export function createMetrics(): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  return registry;
}

/** A gauge that is read when it is scraped. */
export function observe(
  registry: Registry,
  name: string,
  help: string,
  read: () => number | Promise<number>,
): void {
  const gauge: Gauge = new Gauge({
    name,
    help,
    registers: [registry],
    collect: async () => gauge.set(await read()),
  });
}

export function observeFollower(registry: Registry, prefix: string, follower: LogFollower): void {
  observe(registry, `${prefix}_index_revision`, 'The last log revision in the index.', () =>
    follower.isLoaded ? follower.index.head.revision : 0,
  );
  observe(
    registry,
    `${prefix}_index_lag_seconds`,
    'Time since config last confirmed that the index was at the head of the log.',
    () => follower.unverifiedForMs / 1000,
  );
}
