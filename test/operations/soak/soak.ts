import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../support/processes.ts';
import { query } from '../../support/query.ts';
import { readMetric } from '../../support/scene.ts';
import { type Stack, startStack } from '../../support/stack.ts';
import { applyLoad } from './load.ts';

const MINUTES = Number(process.env.SOAK_MINUTES || 6);
const SAMPLES_PER_MINUTE = 6;
const ALLOWED_GROWTH = 1.05;
const KIB = 1024;

// A deleted subject keeps a few rows on purpose, and the log is pruned once a minute.
const LIVE_ZONES = 'zone_id IN (SELECT id FROM zones WHERE NOT deleted)';
const ROW_COUNTS = `SELECT
  (SELECT count(*)::int FROM log WHERE superseded_at IS DISTINCT FROM revision) AS "log, rows",
  (SELECT count(*)::int FROM zone_versions WHERE ${LIVE_ZONES}) AS "zone_versions, rows",
  (SELECT count(*)::int FROM record_sets WHERE ${LIVE_ZONES}) AS "record_sets, rows"`;

type Sample = Record<string, number>;

async function takeSample(stack: Stack, redis: Redis): Promise<Sample> {
  const sample: Sample = {};
  for (const [name, { url, process: service }] of Object.entries(stack.services)) {
    const loggedBefore = service.output().length;
    service.child.kill('SIGUSR2');
    await eventually(() => expect(service.output().slice(loggedBefore)).toContain('collected'));
    const heap = await readMetric(url, 'nodejs_heap_size_used_bytes');
    const buffers = await readMetric(url, 'nodejs_external_memory_bytes');
    sample[`${name}, KiB`] = Math.round((heap + buffers) / KIB);
  }
  const usedBytes = /used_memory:(\d+)/.exec(await redis.info('memory'))[1];
  sample['Redis, KiB'] = Math.round(Number(usedBytes) / KIB);
  const [rows] = await query(stack.databaseUrl, ROW_COUNTS);
  return { ...sample, ...rows };
}

/** The lowest value of each measure: work in flight and rows not yet pruned only add to it. */
function floorOf(samples: Sample[]): Sample {
  const lowest = (measure: string) => Math.min(...samples.map((sample) => sample[measure]));
  return Object.fromEntries(Object.keys(samples[0]).map((measure) => [measure, lowest(measure)]));
}

test('memory, Redis and the tables stay flat', { timeout: (MINUTES + 5) * 60_000 }, async () => {
  expect(MINUTES, 'SOAK_MINUTES').toBeGreaterThanOrEqual(4);
  const stack = await startStack({
    separate: true,
    env: {
      TIDEMARK_LOG_WINDOW: '100',
      TIDEMARK_VERSIONS_KEPT: '5',
      TIDEMARK_CONFIRMATIONS_KEPT: '200',
      TIDEMARK_LOG_LEVEL: 'warn',
      NODE_OPTIONS: `--expose-gc --import ${new URL('collect-garbage.mjs', import.meta.url)}`,
    },
  });
  const redis = new Redis(stack.redisUrl);
  const stopping = new AbortController();
  onTestFinished(async () => {
    stopping.abort();
    redis.disconnect();
    await stack.stop();
  });

  const load = applyLoad(stack, stopping.signal);
  const minutes: Sample[] = [];
  while (minutes.length < MINUTES) {
    const samples: Sample[] = [];
    while (samples.length < SAMPLES_PER_MINUTE) {
      const gap = sleep(60_000 / SAMPLES_PER_MINUTE);
      samples.push(await takeSample(stack, redis));
      await Promise.race([gap, load]);
    }
    minutes.push(floorOf(samples));
    console.log(`Minute ${minutes.length}:`, JSON.stringify(minutes.at(-1)));
  }
  stopping.abort();
  console.log('Done:', await load);

  const halfway = minutes[Math.floor(MINUTES / 2)];
  for (const [measure, value] of Object.entries(minutes.at(-1))) {
    // The log's floor depends on how soon after a pruning it was sampled.
    const limit = measure === 'log, rows' ? 1500 : halfway[measure] * ALLOWED_GROWTH;
    expect.soft(value, measure).toBeLessThanOrEqual(limit);
  }
});
