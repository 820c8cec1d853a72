import { setTimeout as sleep } from 'node:timers/promises';
import { zoneName, zoneRecords } from '../seed.ts';
import { addNeighbour, editOf, hostRecords, startCallers } from '../systems/neighbour.ts';
import { startTidemark, type Tidemark } from '../systems/tidemark.ts';
import { type Finding, formatCount, formatMs, ratioOf, Scope, timeMs } from '../tools.ts';

const NODES = 10;
const WRITERS = 200;
const WRITTEN_ZONES = 100;
const EXPORTS = 20;
const TURNS = 4;
const CHANGES_PER_TURN = 15;

async function timeChanges({ change, waitFor }: Tidemark) {
  const samples = { saved: [], confirmed: [] };
  for (let sample = 0; sample < CHANGES_PER_TURN; sample++) {
    await sleep(150 + Math.random() * 100);
    const startedMs = performance.now();
    const version = await change();
    samples.saved.push(performance.now() - startedMs);
    await waitFor(zoneName(0), version);
    samples.confirmed.push(performance.now() - startedMs);
  }
  return samples;
}

/** Quiet and load take turns. The first of each only warms up. */
async function compare(
  tidemark: Tidemark,
  load: string,
  start: () => ReturnType<typeof startCallers>,
) {
  const [quiet, loaded] = [[], []];
  let [done, refused, loadedMs] = [0, 0, 0];
  for (let turn = 0; turn <= TURNS; turn++) {
    quiet.push(await timeChanges(tidemark));
    const callers = start();
    loadedMs += await timeMs(async () => {
      await sleep(1000);
      loaded.push(await timeChanges(tidemark));
      await callers.stop();
    });
    done += callers.counts.done;
    refused += callers.counts.refused;
    await sleep(1500);
  }
  const perMinute = (count: number): string => formatCount((count * 60_000) / loadedMs);
  const of = (turns, step: string): number[] => turns.slice(1).flatMap((turn) => turn[step]);
  return [
    ratioOf(
      `A small change, confirmed, ${load}, against quiet`,
      of(loaded, 'confirmed'),
      of(quiet, 'confirmed'),
      3,
    ),
    ratioOf('… until it is saved', of(loaded, 'saved'), of(quiet, 'saved'), 3),
    {
      measure: '… that load, in requests a minute',
      result: `${perMinute(done)} served, ${perMinute(refused)} refused with 429`,
    },
  ];
}

/** By how long the health check has to wait, since that needs nothing but the event loop. */
async function longestStall(
  { connect, config }: Tidemark,
  work: () => Promise<unknown>,
): Promise<string> {
  const connection = connect(config.url);
  let isDone = false;
  const working = work().finally(() => {
    isDone = true;
  });
  let longestMs = 0;
  while (!isDone) {
    longestMs = Math.max(longestMs, await timeMs(() => connection.ask({ path: '/healthz' })));
    await sleep(2);
  }
  await working;
  return formatMs(longestMs);
}

async function measureImports(
  tidemark: Tidemark,
  neighbour: Awaited<ReturnType<typeof addNeighbour>>,
) {
  const { token, zonePath, addZone } = neighbour;
  const uploader = tidemark.connect(tidemark.config.url);
  const records = hostRecords(200_000);
  const file = records.map(({ name }) => `${name} 300 IN A 192.0.2.1\n`).join('');
  const changes = JSON.stringify({ records });
  await Promise.all([addZone('file.test', []), addZone('json.test', [])]);
  const ofFile = await longestStall(tidemark, () =>
    uploader.ask({ method: 'PUT', path: `${zonePath('file.test')}/zonefile`, token, body: file }),
  );
  const ofJson = await longestStall(tidemark, () =>
    uploader.ask({
      method: 'POST',
      path: `${zonePath('json.test')}/changes`,
      token,
      body: changes,
    }),
  );
  return {
    measure: "Config's longest stall while it takes 200,000 records",
    result: `${ofFile} as a zone file, ${ofJson} as JSON`,
  };
}

export function measureFairness(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: NODES, zones: 1 });
    const neighbour = await addNeighbour(tidemark);
    const { token, zonePath, addZone } = neighbour;
    for (let place = 0; place < WRITTEN_ZONES; place++)
      await addZone(`busy-${place}.test`, zoneRecords(0));
    await addZone('large.test', hostRecords(50_000));
    await tidemark.startFleet({ discardsZones: true });
    // So that the quiet changes run on compiled code too.
    for (let warmUp = 0; warmUp < 300; warmUp++) await tidemark.change();

    const write = (caller: number) =>
      editOf(zonePath(`busy-${caller % WRITTEN_ZONES}.test`), token);
    const download = () => ({ path: `${zonePath('large.test')}/zonefile`, token, keep: 200 });
    return [
      ...(await compare(tidemark, 'while another organisation has 200 writers', () =>
        startCallers(tidemark, WRITERS, write),
      )),
      ...(await compare(tidemark, 'during 20 exports of 50,000 records', () =>
        startCallers(tidemark, EXPORTS, download),
      )),
      await measureImports(tidemark, neighbour),
    ];
  });
}
