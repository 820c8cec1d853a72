import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../bundles/write-files.ts';
import { Daemons } from '../../operations/support/daemons.ts';
import { eventually, runCommand, startCommand } from '../../support/processes.ts';
import { startTidemark } from '../systems/tidemark.ts';
import { type Finding, formatMs, ratioOf, Scope, timeMs } from '../tools.ts';

const WARM_UP = 5;
const SAMPLES = 60;
const CLI_SAMPLES = 15;
/** How many other files each has, and of how many bytes. */
const BUNDLES = { one: [0, 0], many: [999, 1000], full: [999, 16_000] };

/** One real agent whose commands do nothing, so that only Tidemark's own work counts. */
async function measureIn(scope: Scope): Promise<Finding[]> {
  const { stack } = await startTidemark(scope, { nodes: 1, zones: 1 });
  const { client, org } = stack;
  const daemons = new Daemons();
  scope.defer(() => daemons.stop());
  const root = await daemons.folder();
  const ctl = async (...args: string[]): Promise<void> => {
    const { code, stderr } = await runCommand(['ctl', ...args, '--yes', '--wait'], stack.ctlEnv);
    if (code !== 0) throw new Error(stderr);
  };

  const names = Object.keys(BUNDLES);
  const commands = { check: 'true', reload: 'true', verify: 'true' };
  const bundles = Object.fromEntries(names.map((dir) => [`${org}/${dir}`, { dir, ...commands }]));
  const { token } = await stack.operator.call('createNode', { body: { name: 'lb', pool: 'lb' } });
  const config = join(root, 'agent.json');
  writeFileSync(config, JSON.stringify({ url: stack.url, token, state: 'state', bundles }));
  const agent = startCommand(['agent', '--config', config]);
  daemons.onStop(() => agent.stop());

  const sync = (name: string, content: string): Promise<void> =>
    ctl('files', 'sync', name, writeFiles(join(root, 'source', name), { 'small.cfg': content }));
  let firstMs = 0;
  for (const [name, [count, size]] of Object.entries(BUNDLES)) {
    const body = { name, kind: 'files' as const, pools: ['lb'] };
    await client.call('createZone', { params: { org }, body });
    await eventually(() => ctl('zones', 'set', name, 'pools=lb'));
    for (let place = 0; place < count; place++) {
      const content = randomBytes(size / 2).toString('hex');
      writeFiles(join(root, 'source', name), { [`d${place % 20}/${place}.cfg`]: content });
    }
    firstMs = await timeMs(() => sync(name, 'first'));
  }

  async function put(zone: string, body: string): Promise<void> {
    const { version } = await client.call('putFile', {
      params: { org, zone, path: 'small.cfg' },
      body,
    });
    const { outcome } = await client.waitForPropagation({ org, zone, version, timeoutMs: 60_000 });
    if (outcome !== 'done') throw new Error(`${zone}: ${outcome}`);
  }
  async function compare(how: string, change: typeof put, samples: number): Promise<Finding[]> {
    const times = names.map(() => []);
    for (let round = 0; round < WARM_UP + samples; round++) {
      for (const [place, name] of names.entries())
        times[place].push(await timeMs(() => change(name, `${how} ${round}\n`)));
    }
    const [one, many, full] = times.map((each) => each.slice(WARM_UP));
    return [
      ratioOf(`One file among 1,000 of 1 KB, ${how}, against a bundle of one`, many, one, 1.5),
      ratioOf('… among 1,000 of 16 KB', full, one, 1.5),
    ];
  }
  return [
    ...(await compare('by the API', put, SAMPLES)),
    ...(await compare('by files sync', sync, CLI_SAMPLES)),
    {
      measure: 'The first sync of 1,000 files and 16 MB, until confirmed',
      result: formatMs(firstMs),
    },
  ];
}

export function measureBundles(): Promise<Finding[]> {
  return Scope.run(measureIn);
}
