import { writeFile } from 'node:fs/promises';
import { zoneName } from '../seed.ts';
import { useRolloutsAndCertificates } from '../systems/in-use.ts';
import { hostRecords } from '../systems/neighbour.ts';
import { poll } from '../systems/polling-fleet.ts';
import { startTidemark, type Tidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatMb,
  formatMs,
  memoryBytes,
  ratioOf,
  readMetric,
  Scope,
  timeMs,
} from '../tools.ts';

const MANY_ZONES = 100_000;
const POLLS = 3000;
const CHANGES = 300;

const peakMemory = (replica: Tidemark['gateway']): Promise<number> =>
  memoryBytes(replica.process.child.pid, 'VmHWM');

/** The two sizes take turns, so that whatever else the machine does weighs on both alike. */
async function compare(
  measure: string,
  turns: number,
  small: () => Promise<unknown>,
  large: () => Promise<unknown>,
): Promise<Finding> {
  const samples: [number[], number[]] = [[], []];
  for (let turn = 0; turn < turns; turn++) {
    samples[0].push(await timeMs(small));
    samples[1].push(await timeMs(large));
  }
  const [few, many] = samples.map((all) => all.slice(turns / 3));
  return ratioOf(`${measure}, 100,000 zones against 100`, many, few, 1.2);
}

export function measureZoneCount(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const systems = [
      await startTidemark(scope, { nodes: 1, zones: 100 }),
      await startTidemark(scope, { nodes: 1, zones: MANY_ZONES }),
    ];
    const pollers = [];
    for (const tidemark of systems) {
      await useRolloutsAndCertificates(scope, tidemark);
      const { gateway, tokens, connect, latestCursor } = tidemark;
      const [connection, cursor] = [connect(gateway.url), await latestCursor()];
      pollers.push(() => poll(connection, tokens[0], { applied: cursor }));
    }
    const polls = await compare('A poll', POLLS, pollers[0], pollers[1]);
    for (const system of systems) await system.startFleet();
    const [small, large] = systems.map((system) => () => system.changeAndWait());
    return [polls, await compare('A one-zone change, confirmed', CHANGES, small, large)];
  });
}

export function measureFootprint(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: 1000, zones: MANY_ZONES });
    await Scope.run(async (within) => {
      await useRolloutsAndCertificates(within, tidemark);
      await tidemark.startFleet({ within });
      for (let place = 0; place < 100; place++)
        await tidemark.changeAndWait(zoneName(place * 1000));
    });

    const replicas = [tidemark.config, tidemark.gateway, tidemark.propagation];
    const peaksBefore = await Promise.all(replicas.map(peakMemory));
    await Promise.all(replicas.map((replica) => replica.stop()));
    const readyMs = await timeMs(() => Promise.all(replicas.map((replica) => replica.start())));
    const peaksAfter = await Promise.all(replicas.map(peakMemory));
    const peaks = peaksBefore.map((peak, place) => Math.max(peak, peaksAfter[place]));
    const redisBytes = Number(
      /used_memory_peak:(\d+)/.exec(await tidemark.redis.info('memory'))?.[1],
    );

    const [config, gateway, propagation] = peaks.map(formatMb);
    return [
      {
        measure: '100,000 zones on 1,000 nodes: peak memory',
        result: `config ${config}, gateway ${gateway}, propagation ${propagation}, Redis ${formatMb(redisBytes)}`,
        target: 'each < 1 GB; Redis < 200 MB',
        met: Math.max(...peaks) < 1e9 && redisBytes < 200e6,
      },
      {
        measure: '… all three restarted and ready',
        result: formatMs(readyMs),
        target: '< 15 s',
        met: readyMs < 15_000,
      },
    ];
  });
}

const LARGE_ZONE_RECORDS = 50_000;
const LARGE_ZONE_NODES = 1000;

/** Zones are held in buffers, outside the heap. The peak would show a copy that came and went. */
async function growthDuring(gateway: Tidemark['gateway'], work: () => Promise<void>) {
  const buffersBefore = await readMetric(gateway.url, 'nodejs_external_memory_bytes');
  // Sets the peak back to the present size.
  await writeFile(`/proc/${gateway.process.child.pid}/clear_refs`, '5');
  const peakBefore = await peakMemory(gateway);
  const tookMs = await timeMs(work);
  return {
    tookMs,
    peakBytes: (await peakMemory(gateway)) - peakBefore,
    bufferBytes: (await readMetric(gateway.url, 'nodejs_external_memory_bytes')) - buffersBefore,
  };
}

export function measureLargeZone(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: LARGE_ZONE_NODES, zones: 1 });
    const { stack, gateway } = tidemark;
    await useRolloutsAndCertificates(scope, tidemark);
    const records = hostRecords(LARGE_ZONE_RECORDS);
    await stack.client.call('createZone', {
      params: { org: stack.org },
      body: { name: 'large.test', records },
    });
    await tidemark.startFleet({ discardsZones: true });
    for (let warmUp = 0; warmUp < 20; warmUp++) await tidemark.changeAndWait();

    // The polls themselves grow the heap, whatever they are sent.
    const small = await growthDuring(gateway, () => tidemark.changeAndWait());
    const large = await growthDuring(gateway, () => tidemark.changeAndWait('large.test'));
    const copyBytes = JSON.stringify(records).length;
    const copies = large.bufferBytes / copyBytes;
    const result =
      `the gateway's buffers grew by ${copies.toFixed(1)} copies of ${formatMb(copyBytes)}, and its whole peak by ` +
      `${formatMb(large.peakBytes)} (${formatMb(small.peakBytes)} for a 1 KB zone); all confirmed in ${formatMs(large.tookMs)}, uncompressed`;
    return [
      {
        measure: 'A 50,000-record zone changed on 1,000 nodes',
        result,
        target: 'about one copy, not one per node',
        met: copies <= 1.5 && large.peakBytes - small.peakBytes <= 2 * copyBytes,
      },
    ];
  });
}
