import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';

export { Counter, Histogram, type Registry } from 'prom-client';

export function createMetrics(): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  return registry;
}

export type Series = [labels: Record<string, string>, value: number];

/** A gauge that is read when it is scraped. With `labelNames`, `read` lists its series. */
export function observe(
  registry: Registry,
  name: string,
  help: string,
  read: () => number | Series[],
  labelNames: string[] = [],
): void {
  const gauge: Gauge = new Gauge({ name, help, labelNames, registers: [registry], collect });
  function collect(): void {
    const found = read();
    gauge.reset();
    if (typeof found === 'number') gauge.set(found);
    else for (const [labels, value] of found) gauge.set(labels, value);
  }
}
