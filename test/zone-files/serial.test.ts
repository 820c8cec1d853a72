import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { useStack } from '../cli/harness.ts';
import { rolloutScene } from '../rollouts/scene.ts';
import { eventually } from '../support/processes.ts';
import { ScriptedNode } from '../support/scripted-node.ts';

const SERIAL = 2027010201;
const ZONE_FILE = `@ 60 IN SOA ns1.example.net. hostmaster.example.net. ${SERIAL} 7200 900 1209600 60
www 60 IN A 192.0.2.1
`;
const SAME_RECORDS = [{ name: 'www', type: 'A', ttl: 60, content: ['192.0.2.1'] }];

const { ctl, stack, addZone } = useStack();

async function expectHigherSerial(node: ScriptedNode, zone: string) {
  await eventually(async () => {
    await node.fetch({ capabilities: ['serial'] });
    const body = [...node.zones.values()].find(({ name }) => name === zone);
    expect(body.serial).toBeGreaterThan(SERIAL);
  }, 10_000);
}

describe("an import raises the serial above the file's", () => {
  it.each([
    { way: 'a new zone', pool: 'new', settings: 'pools: [new]' },
    { way: 'records and settings', pool: 'both', records: [], settings: 'waf_level: high' },
    { way: 'settings alone', pool: 'settings', records: SAME_RECORDS, settings: 'waf_level: high' },
    { way: 'nothing else to change', pool: 'same', records: SAME_RECORDS, settings: '{}' },
  ])('from a folder, with $way', async ({ pool, records, settings }) => {
    const zone = `${pool}.test`;
    const node = await ScriptedNode.create(stack(), `${pool}-1`, pool);
    if (records) await addZone(zone, [pool], records);
    const folder = await mkdtemp(join(tmpdir(), 'tidemark-serial-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    await writeFile(join(folder, `${zone}.zone`), ZONE_FILE);
    await writeFile(join(folder, `${zone}.yaml`), settings);

    const imported = await ctl(['zones', 'import', '--dir', folder, '--yes']).ended;
    expect(imported).toMatchObject({ code: 0 });
    await expectHigherSerial(node, zone);
  });

  it('with --rollout', async () => {
    const { zone, pools } = await rolloutScene(stack(), 1);
    const command = `zones import ${zone.name} - --yes --rollout=100% --bake 0 --wait`;
    expect(await ctl(command, { input: ZONE_FILE }).ended).toMatchObject({ code: 0 });
    await expectHigherSerial(await ScriptedNode.create(stack(), 'late-1', pools[0]), zone.name);
  });
});
