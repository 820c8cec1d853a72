import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { startCommand } from '../../support/processes.ts';
import { hostRecords } from '../systems/neighbour.ts';
import { listAll, poll } from '../systems/polling-fleet.ts';
import { startTidemark, type Tidemark } from '../systems/tidemark.ts';
import { type Finding, formatRatio, ratioOf, Scope, timeMs } from '../tools.ts';

const AGENTS = 3;
const ZONES = { 'small.test': 500, 'large.test': 50_000 };
const WARM_UP = 10;
const CHANGES = 40;

async function startWithZones(scope: Scope, nodes: number): Promise<Tidemark> {
  const tidemark = await startTidemark(scope, { nodes, zones: 1 });
  const { client, org } = tidemark.stack;
  for (const [name, count] of Object.entries(ZONES)) {
    await client.call('createZone', {
      params: { org },
      body: { name, records: hostRecords(count) },
    });
  }
  return tidemark;
}

function timeWithAgents(format: 'json' | 'zone'): Promise<Finding> {
  return Scope.run(async (scope) => {
    const tidemark = await startWithZones(scope, AGENTS);
    for (const token of tidemark.tokens) {
      const dir = await scope.tempDir();
      const settings = { dir: join(dir, 'zones'), format, nameservers: ['ns1.example.net'] };
      await writeFile(join(dir, 'agent.json'), JSON.stringify(settings));
      const agent = startCommand(['agent', '--config', join(dir, 'agent.json')], {
        TIDEMARK_URL: tidemark.gateway.url,
        TIDEMARK_TOKEN: token,
      });
      scope.defer(() => agent.stop());
      scope.watch(agent.finished.then(() => Promise.reject(new Error(agent.output()))));
    }
    const samples: number[][] = [[], []];
    for (let change = 0; change < WARM_UP + CHANGES; change++) {
      for (const [place, zone] of Object.keys(ZONES).entries()) {
        samples[place].push(await timeMs(() => tidemark.changeAndWait(zone)));
        await sleep(300);
      }
    }
    const [small, large] = samples.map((all) => all.slice(WARM_UP));
    return ratioOf(
      `One record changed among 50,000 against 500, until three folder agents confirm: \`${format}\` files`,
      large,
      small,
      2.5,
    );
  });
}

async function countBytes({ connect, gateway, tokens, change }: Tidemark): Promise<Finding> {
  const connection = connect(gateway.url);
  const capabilities = ['deltas'];
  const sync = async (applied: string) =>
    poll(connection, tokens[0], { applied, capabilities, wait: 5 });
  let cursor = JSON.parse(await sync(await listAll(connection, tokens[0]))).cursor;
  const sizes: number[] = [];
  for (const zone of Object.keys(ZONES)) {
    await change(zone);
    const text = await sync(cursor);
    cursor = JSON.parse(text).cursor;
    sizes.push(text.length);
  }
  const [small, large] = sizes;
  const result = `${formatRatio(large / small)}: ${large} against ${small}`;
  return { measure: '… bytes sent to a node', result, target: '≤ 2×', met: large / small <= 2 };
}

async function timeBeforeAnalysis({ stack, change }: Tidemark): Promise<Finding> {
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  const timeChanges = async (): Promise<number[]> => {
    const samples: number[] = [];
    for (let sample = 0; sample < CHANGES; sample++)
      samples.push(await timeMs(() => change('large.test')));
    return samples;
  };
  for (let warmUp = 0; warmUp < 200; warmUp++) await change();
  const fresh = await timeChanges();
  const { rows } = await database.query(
    "SELECT last_autoanalyze FROM pg_stat_user_tables WHERE relname = 'record_sets'",
  );
  if (rows[0].last_autoanalyze)
    throw new Error('Postgres analysed the table meanwhile; run it again');
  await database.query('ANALYZE');
  await database.end();
  return ratioOf(
    'A write to a zone of 50,000 just imported, against one analysed',
    fresh,
    await timeChanges(),
  );
}

export async function measureDeltas(): Promise<Finding[]> {
  const ofServers = await Scope.run(async (scope) => {
    const tidemark = await startWithZones(scope, 1);
    return [await countBytes(tidemark), await timeBeforeAnalysis(tidemark)];
  });
  return [await timeWithAgents('json'), await timeWithAgents('zone'), ...ofServers];
}
