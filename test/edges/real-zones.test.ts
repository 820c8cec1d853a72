import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { useFleet } from '../outside/scene.ts';

const { joinEdge, zoneIn, ctl } = useFleet();

const RECORDS = `$TTL 300
old DNAME new.example.net.
_http._tcp URI 10 1 "https://www.example.com/"
host HINFO PC-Intel-700mhz "Linux 6"
host RP admin.example.com. .
key._openpgpkey OPENPGPKEY ( AQID BAUG )
key._smimecert SMIMEA 3 1 1 ${'ab'.repeat(32)}
host CERT PGP 0 RSASHA256 AQIDBA==
host DHCID ( AAIBY2/AuCccgoJbsaxcQc9TUapptP69l OjxfNuVAA2kjEA= )
printer._ipp._tcp TXT "txtvers=1" "rp=print" ""
literal TXT "(\\"a\\" \\"b\\")"
`;

async function importText(zone: string, text: string, ...flags: string[]) {
  const file = join(temporaryFolder(), 'zone');
  writeFileSync(file, text);
  return ctl(`zones import ${zone} --yes`, file, ...flags);
}

test('rare types and TXT strings reach a real server, verify, and come back from an export', async () => {
  const [edge, zone] = [await joinEdge('types', 'types'), zoneIn('types')];
  await zone.create();
  const imported = await importText(zone.name, RECORDS, '--wait', '--verify');
  expect(imported, imported.output).toMatchObject({
    code: 0,
    output: expect.stringContaining('1 of 1'),
  });
  const txt = (name: string) => edge.resolver().resolveTxt(`${name}.${zone.name}`);
  expect(await txt('printer._ipp._tcp')).toEqual([['txtvers=1', 'rp=print', '']]);
  expect(await txt('literal')).toEqual([['("a" "b")']]);
  expect((await ctl(`zones verify ${zone.name} www.old/A`)).code).toBe(0);

  await ctl(`records set ${zone.name} typed/TXT --yes --wait`, 'content=( "a=1"  "b=\\"2\\"" )');
  expect(await txt('typed')).toEqual([['a=1', 'b="2"']]);
  const { stdout } = await ctl(`zones export ${zone.name}`);
  expect(stdout).toContain('TXT\t"txtvers=1" "rp=print" ""\n');
  expect((await importText(zone.name, stdout)).output).toMatch(/^Nothing to change[^\n]*\n$/);

  const below = await ctl(`records set ${zone.name} www.old/A content=192.0.2.1 --yes`);
  expect(below.output).toContain('www.old/A cannot go with old/DNAME');
  const above = await ctl(`records set ${zone.name} _tcp/DNAME content=example.net --yes`);
  expect(above.output).toContain('cannot go with _tcp/DNAME');
});

test('a classless reverse zone is served, survives a restart, is exported and is removed', async () => {
  const edge = await joinEdge('reverse', 'reverse');
  const zone = zoneIn('reverse', '0/25.2.0.192.in-addr.arpa');
  await zone.create('1 PTR host.example.com.');
  await zone.settle();
  const verify = async () => (await ctl(`zones verify ${zone.name} 1/PTR`)).code;
  expect(await verify()).toBe(0);
  await edge.agent.stop();
  edge.start();
  await zone.set('1 PTR other.example.com.');
  await zone.settle();
  expect(await verify()).toBe(0);

  const folder = temporaryFolder();
  await ctl(`zones export ${zone.name} --dir`, folder);
  expect(readdirSync(folder)).toContain('0%2F25.2.0.192.in-addr.arpa.zone');
  expect((await ctl('zones import --yes --dir', folder)).output).toBe(
    'Zones: 0 new, 0 changed, 1 unchanged, 0 failed.\n',
  );
  expect((await ctl(`zones delete ${zone.name} --yes --wait --verify`)).code).toBe(0);
});
