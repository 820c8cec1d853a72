import assert from 'node:assert/strict';
import { freePort } from '@tidemark/embedded';
import { zoneName } from '../seed.ts';
import { changeSettings, startEdge } from '../systems/edge.ts';
import { hostRecords } from '../systems/neighbour.ts';
import { startTidemark } from '../systems/tidemark.ts';
import { type Finding, formatMs, ratioOf, Scope, timeMs } from '../tools.ts';

const MOST_HOSTS = 10_000;
const CHANGES = 15;

async function startSite(scope: Scope) {
  const tidemark = await startTidemark(scope, { nodes: 1, zones: 1 });
  const { client, org } = tidemark.stack;
  // No request is made, so nothing needs to listen at the origin.
  const settings = { origin: `http://127.0.0.1:${await freePort()}` };
  await startEdge(scope, tidemark.gateway.url, tidemark.tokens[0]);
  await tidemark.waitFor(zoneName(0), await changeSettings(tidemark, zoneName(0), settings));

  async function addHost(name: string): Promise<void> {
    const params = { org, zone: zoneName(0), name, type: 'A' };
    const { version } = await client.call('putRecordSet', {
      params,
      body: { content: ['192.0.2.1'] },
    });
    await tidemark.waitFor(zoneName(0), version);
  }
  const addZone = (hosts: number) =>
    client.call('createZone', {
      params: { org },
      body: { name: 'vast.test', settings, records: hostRecords(hosts) },
    });
  return { addHost, addZone };
}

export function measureHosts(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const [alone, beside] = [await startSite(scope), await startSite(scope)];
    const refusedMs = await timeMs(() =>
      assert.rejects(beside.addZone(200_000), { code: 'limit_exceeded' }),
    );
    await beside.addZone(MOST_HOSTS);
    const samples: number[][] = [[], []];
    for (let change = 0; change <= CHANGES; change++) {
      for (const [place, site] of [alone, beside].entries()) {
        samples[place].push(await timeMs(() => site.addHost(`new-${change}`)));
      }
    }
    const [few, many] = samples.map((all) => all.slice(1));
    return [
      ratioOf('Adding a host on an edge that also holds a zone of 10,000, the limit', many, few, 2),
      { measure: '… a zone of 200,000 hosts', result: `refused in ${formatMs(refusedMs)}` },
    ];
  });
}
