import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ORG, useStack } from './harness.ts';

const { ctl, api, addNode, addZone, getZone, setZone } = useStack();
const terminal = { terminal: true };

describe('a change', () => {
  it('shows its diff, and is made only on a yes', async () => {
    await addZone('ask.test');
    const declined = await ctl('zones set ask.test waf_level=high', terminal).answer('');
    expect(declined.code).toBe(1);
    expect(declined.stderr).toContain('~ waf_level: medium → high');
    expect((await getZone('ask.test')).version).toBe(1);

    expect((await ctl('zones set ask.test waf_level=high', terminal).answer('y')).code).toBe(0);
    expect((await getZone('ask.test')).settings.waf_level).toBe('high');
  });

  it('that rolls back past an added pool needs --force', async () => {
    await addNode('regional', 'region');
    await addZone('regions.test');
    await ctl('zones set regions.test pools+=region --yes').ended;
    const refused = await ctl('zones rollback regions.test 1 --yes').ended;
    expect([refused.code, refused.stderr]).toEqual([
      1,
      expect.stringMatching(/out of region.*--force/),
    ]);
    expect((await getZone('regions.test')).pools).toContain('region');

    expect((await ctl('zones rollback regions.test 1 --yes --force').ended).code).toBe(0);
    expect((await ctl('zones rollback regions.test 2 --yes').ended).code).toBe(0);
  });

  it('exits 3 when the zone changes while the diff is being read', async () => {
    await addZone('race.test');
    const meanwhile = () => setZone('race.test', { settings: { waf_level: 'low' } });
    const run = await ctl('zones set race.test waf_level=high', terminal).answer('y', meanwhile);
    expect(run.code).toBe(3);
    expect((await getZone('race.test')).settings.waf_level).toBe('low');
  });

  it.each([
    ['zones set ZONE waf_level=high', 'Add --yes'],
    ['zones set ZONE waf_level=high --yes --wait=soon', '--wait: "soon" is not a duration'],
    ['zones set ZONE waf_level=high --yes --wait 90s', 'write --wait=90s'],
    ['zones set ZONE waf_level=high --yes --reason --wait', '--reason needs a text'],
    ['zones set ZONE pools=nowhere --yes', 'nowhere'],
    ['records set ZONE www/A content=203.0.113.999 --yes', '203.0.113.999'],
    ['records delete ZONE ../A --yes', '".." is not a name'],
    ['zones set ZONE waf_level=high --yes --bogus', "unknown option '--bogus'"],
    ['records add ZONE www/A content=192.0.2.1 content=x --yes', 'www/A, value: "x"'],
    [
      'records add ZONE www/A content=192.0.2.1 ttl=1 content=x --yes --rollout',
      'www/A, value: "x"',
    ],
    ['zones set ZONE tls=on --yes', 'tls "on": must be "off", "auto" or "custom"'],
  ])('refuses `%s` with exit 2 and changes nothing', async (command, message) => {
    const { zone } = await addZone(`${crypto.randomUUID()}.test`);
    const { code, stdout, stderr } = await ctl(`${command.replace('ZONE', zone)} --json`).ended;
    expect(code).toBe(2);
    expect(stderr).toContain(message);
    expect(JSON.parse(stdout).error.detail).toContain(message);
    expect((await getZone(zone)).version).toBe(1);
  });

  it('edits records, keeps a history and rolls back', async () => {
    await addZone('edit.test');
    for (const command of [
      'records set edit.test @/TXT content=a=1 content=b ttl=1h --reason First',
      'records add edit.test @/TXT content=c',
      'records remove edit.test @/TXT content=b',
      'records delete edit.test @/TXT',
      'zones rollback edit.test 4',
    ]) {
      expect(await ctl(`${command} --yes`).ended).toMatchObject({ code: 0 });
    }
    const list = await ctl('records list edit.test').ended;
    expect(list.stdout).toBe(
      'NAME  TYPE  TTL   CONTENT\n@     TXT   3600  a=1\n@     TXT   3600  c\n',
    );
    const history = await ctl('zones history edit.test').ended;
    expect(history.stdout).toMatch(
      /^Version 6 .*Version 2 +\S+ +by deploy +First\n +\+ @ 3600 TXT a=1/s,
    );
  });
});

describe('zone files', () => {
  const hosts = (count: number) =>
    Array.from({ length: count }, (_, index) => `h${index} 300 IN A 192.0.2.${index}\n`).join('');

  async function folderOf(files: Record<string, string>) {
    const folder = await mkdtemp(join(tmpdir(), 'tidemark-zones-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
    return folder;
  }

  it('reads a settings file as people write it', async () => {
    await addNode('written-eu', 'eu');
    const folder = await folderOf({
      'written.test.zone': hosts(1),
      'written.test.yaml': 'force_https: no\nmax_body_mb: "32"\npools: eu,default\nhosts: api.eu\n',
    });
    expect(await ctl(`zones import --dir ${folder} --yes`).ended).toMatchObject({ code: 0 });
    expect(await getZone('written.test')).toMatchObject({
      pools: ['default', 'eu'],
      settings: { max_body_mb: 32, hosts: [{ name: 'api.eu' }] },
    });
    expect((await ctl(`zones import --dir ${folder} --dry-run --exit-code`).ended).code).toBe(0);
  });

  it('imports raw bytes, reads its own export as no change, and needs --force to gut a zone', async () => {
    await addZone('file.test');
    const importText = (input, flags = '') =>
      ctl(`zones import file.test - -y${flags}`, { input }).ended;
    const soa = '@ 300 IN SOA ns.file.test. admin.file.test. 1 2 3 4 5\n';
    const utf16 = await importText(Buffer.from(`\ufeff${soa}${hosts(10)}`, 'utf16le'));
    expect(utf16.stdout).toMatch(/Note: .*SOA.*\nSaved version 2/);

    const exported = await ctl('zones export file.test').ended;
    expect((await importText(exported.stdout)).stdout).toContain('Nothing to change');

    const refused = await importText(hosts(1));
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
    expect((await importText(hosts(1), ' --force')).stdout).toContain('Saved version 3');
  });

  it('imports a folder past a bad file, and finishes the job when run again', async () => {
    const node = await addNode('bulk-1', 'bulk');
    await addZone('old.test', ['bulk']);
    const folder = await folderOf({
      'old.test.zone': hosts(1),
      'anything.txt': `$ORIGIN fresh.test.\n${hosts(2)}`,
      'bad.test.zone': `${hosts(1)}www 300 IN A nonsense\n`,
    });
    const command = ['zones', 'import', '--dir', folder, '--pools', 'bulk'];

    const first = await ctl(command, terminal).answer('y');
    expect(first.code).toBe(1);
    expect(first.stderr).toContain('bad.test.zone: line 2');
    expect(first.stdout).toContain('1 new, 1 changed, 0 unchanged, 1 failed');
    expect(await getZone('fresh.test')).toMatchObject({
      version: 1,
      record_count: 2,
      pools: ['bulk'],
    });

    await writeFile(join(folder, 'bad.test.zone'), hosts(1));
    const second = await ctl([...command, '--yes', '--wait=0', '--json']).ended;
    expect(second.code).toBe(4);
    expect(second.stderr).toContain('1 new, 0 changed, 2 unchanged, 0 failed');
    expect(JSON.parse(second.stdout).wait.unfinished).toHaveLength(3);

    const third = ctl([...command, '--yes', '--wait']);
    await third.printed('Waiting up to 2m for 3 zones');
    await node.sync();
    expect((await third.ended).code).toBe(0);
  });

  it("publishes what Cloudflare's proxy hid only when told to, for a new zone and an old one", async () => {
    for (const address of ['192.0.2.1', '192.0.2.2']) {
      const file = `www 300 A ${address} ; cf_tags=cf-proxied:true\n`;
      const command = [
        'zones',
        'import',
        '--dir',
        await folderOf({ 'hid.test.zone': file }),
        '--yes',
      ];
      const refused = await ctl(command).ended;
      expect([refused.code, refused.stderr]).toEqual([
        1,
        expect.stringContaining('--publish-proxied'),
      ]);
      expect((await ctl([...command, '--publish-proxied']).ended).code).toBe(0);
    }
    expect((await getZone('hid.test')).version).toBe(2);
  });

  it('imports neither of two files for one zone', async () => {
    const folder = await folderOf({ 'twin.test.zone': hosts(1), 'db.twin.test': hosts(2) });
    const { code, stderr } = await ctl(['zones', 'import', '--dir', folder, '--yes']).ended;
    expect(code).toBe(1);
    expect(stderr).toContain('2 files are for twin.test');
    const zones = await api('listZones', { params: { org: ORG }, query: { search: 'twin' } });
    expect(zones.items).toEqual([]);
  });
});
