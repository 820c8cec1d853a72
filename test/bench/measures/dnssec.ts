import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startCommand } from '../../support/processes.ts';
import { hostRecords } from '../systems/neighbour.ts';
import { startTidemark } from '../systems/tidemark.ts';
import { type Finding, formatMs, ratioOf, Scope, timeMs } from '../tools.ts';

const SETS = 50_000;
const ZONES = ['signed.test', 'unsigned.test'];
const WARM_UP = 10;

async function measureIn(scope: Scope): Promise<Finding[]> {
  const { stack, gateway, tokens, waitFor } = await startTidemark(
    scope,
    { nodes: 1, zones: 1 },
    { env: { TIDEMARK_NAMESERVERS: 'ns1.example.net' } },
  );
  const { client, org } = stack;
  for (const name of ZONES)
    await client.call('createZone', {
      params: { org },
      body: { name, records: hostRecords(SETS) },
    });
  const signingMs = await timeMs(() =>
    client.call('updateZone', {
      params: { org, zone: ZONES[0] },
      body: { settings: { dnssec: 'on' } },
      timeoutMs: 120_000,
    }),
  );

  let edits = 0;
  async function put(zone: string, name: string): Promise<number> {
    const body = { content: [`2001:db8::${(++edits).toString(16)}`] };
    return (await client.call('putRecordSet', { params: { org, zone, name, type: 'AAAA' }, body }))
      .version;
  }
  async function compare(
    measure: string,
    change: (zone: string) => Promise<unknown>,
    samples: number,
    restMs = 0,
  ) {
    const times = ZONES.map(() => []);
    for (let round = 0; round < WARM_UP + samples; round++) {
      for (const [place, zone] of ZONES.entries()) {
        times[place].push(await timeMs(() => change(zone)));
        await sleep(restMs);
      }
    }
    const [signed, unsigned] = times.map((each) => each.slice(WARM_UP));
    return ratioOf(measure, signed, unsigned, 2);
  }

  const findings = [
    await compare(
      'One record changed among 50,000, signed against unsigned, by the API',
      (zone) => put(zone, 'host-7'),
      300,
    ),
    await compare('… at a new name', (zone) => put(zone, `new-${edits}`), 300),
  ];
  const dir = await scope.tempDir();
  await writeFile(
    join(dir, 'agent.json'),
    JSON.stringify({ dir: join(dir, 'zones'), format: 'zone' }),
  );
  const agent = startCommand(['agent', '--config', join(dir, 'agent.json')], {
    TIDEMARK_URL: gateway.url,
    TIDEMARK_TOKEN: tokens[0],
  });
  scope.defer(() => agent.stop());
  const confirmed = async (zone: string) => waitFor(zone, await put(zone, 'host-7'));
  findings.push(
    await compare('… until an agent that writes zone files confirms', confirmed, 20, 300),
  );

  await agent.stop();
  const changes = hostRecords(100).map((set) => ({ ...set, op: 'set', name: `trial-${set.name}` }));
  for (const zone of ZONES)
    await client.call('startRollout', { params: { org, zone }, body: { changes } });
  return [
    ...findings,
    await compare('… by the API, beside a rollout of 100 sets', (zone) => put(zone, 'host-7'), 100),
    { measure: 'Signing all 50,000', result: formatMs(signingMs) },
  ];
}

export function measureDnssec(): Promise<Finding[]> {
  return Scope.run(measureIn);
}
