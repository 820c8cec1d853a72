import { createSigner, recordSet, SETTINGS, sdkFor, zoneOn } from '../../route53/scene.ts';
import { Connection, type Send } from '../connection.ts';
import { zoneName } from '../seed.ts';
import { hostRecords } from '../systems/neighbour.ts';
import { startTidemark, type Tidemark } from '../systems/tidemark.ts';
import { type Finding, ratioOf, Scope, timeMs } from '../tools.ts';

const NODES = 100;
const WARM_UP = 300;
const SAMPLES = 500;
const PAGE_SAMPLES = 40;

/** Both APIs get the same bare connection, so the SDK only signs, and before the clock starts. */
async function signerOn({ stack, config }: Tidemark) {
  const { token, aws } = await createSigner(stack);
  const handle = (request) => Promise.reject(request);
  const offline = sdkFor(config.url, token, { requestHandler: { handle } });
  async function sign(call: (client: typeof aws) => Promise<unknown>): Promise<Send> {
    const { method, path, query, headers, body } = await call(offline).catch((request) => request);
    const search = new URLSearchParams(query).toString();
    return { method, path: search ? `${path}?${search}` : path, headers, body: body ?? '' };
  }
  async function idOf(DNSName: string): Promise<string> {
    return (await aws.listHostedZonesByName({ DNSName })).HostedZones[0].Id;
  }
  return { sign, idOf };
}

async function inTurns(count: number, warmUp: number, contestants: (() => Promise<number>)[]) {
  const samples = contestants.map((): number[] => []);
  for (let round = 0; round < warmUp + count; round++) {
    for (const [place, time] of contestants.entries()) samples[place].push(await time());
  }
  return samples.map((all) => all.slice(warmUp));
}

export function measureRoute53(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const env = { TIDEMARK_NAMESERVERS: SETTINGS.TIDEMARK_NAMESERVERS };
    const tidemark = await startTidemark(scope, { nodes: NODES, zones: 1 }, { env });
    const { stack, zonePath } = tidemark;
    const { sign, idOf } = await signerOn(tidemark);
    const connection = Connection.within(scope, tidemark.config.url);
    const [zone, id] = [zoneName(0), await idOf(zoneName(0))];
    let edits = 0;

    // Each client sends a key that makes a retry safe.
    async function ours(waits: boolean): Promise<number> {
      const headers = {
        host: '127.0.0.1',
        'content-type': 'application/json',
        'idempotency-key': `key-${++edits}`,
      };
      const body = JSON.stringify({ content: [`edit ${edits}`] });
      const request = {
        method: 'PUT',
        path: `${zonePath(zone)}/records/@/TXT`,
        token: stack.token,
        headers,
        body,
      };
      return timeMs(async () => {
        const { version } = JSON.parse(await connection.ask(request));
        if (waits) await tidemark.waitFor(zone, version);
      });
    }
    async function theirs(waits: boolean): Promise<number> {
      const set = recordSet(zone, 'TXT', `"edit ${++edits}"`);
      const request = await sign((aws) => zoneOn(aws, id).change('UPSERT', set));
      return timeMs(async () => {
        const [, Id] = /<Id>(.+)<\/Id>/.exec(await connection.ask(request));
        // This signature needs the answer, so it is on the clock.
        const status = waits && (await connection.ask(await sign((aws) => aws.getChange({ Id }))));
        if (waits && !status.includes('INSYNC')) throw new Error(`${Id} did not propagate`);
      });
    }
    const [saved, savedByOurs] = await inTurns(SAMPLES, WARM_UP, [
      () => theirs(false),
      () => ours(false),
    ]);
    const confirmed = await Scope.run(async (within) => {
      await tidemark.startFleet({ within });
      return inTurns(SAMPLES / 5, WARM_UP / 5, [() => theirs(true), () => ours(true)]);
    });

    const pages = [];
    for (const [name, count] of [
      ['small.test', 500],
      ['large.test', 50_000],
    ] as const) {
      const records = hostRecords(count);
      await stack.client.call('createZone', {
        params: { org: stack.org },
        body: { name, records },
      });
      const names = records.map((set) => `${set.name}.${name}`).sort();
      const hostedZoneId = await idOf(name);
      for (const StartRecordName of [names[0], names.at(-400)]) {
        const request = await sign((aws) => zoneOn(aws, hostedZoneId).page({ StartRecordName }));
        pages.push(() => timeMs(() => connection.ask(request)));
      }
    }
    const [small, , first, last] = await inTurns(PAGE_SAMPLES, PAGE_SAMPLES, pages);
    return [
      ratioOf('A change through the Route 53 API, against ours', saved, savedByOurs, 1.3),
      ratioOf(`… until ${NODES} nodes have confirmed`, confirmed[0], confirmed[1], 1.3),
      ratioOf('The first page of 300 among 50,000 record sets, against 500', first, small, 1.3),
      ratioOf('… the last page, against the first', last, first, 1.3),
    ];
  });
}
