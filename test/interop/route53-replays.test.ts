// These programs have no package to install, so their calls are replayed as their source makes them.
import { expect, test } from 'vitest';
import { challengeSet, createZone, outcomeOf, recordSet, zoneOn } from '../route53/scene.ts';
import { eventually } from '../support/processes.ts';
import { useRoute53Fleet } from './route53-scene.ts';

const { startScene } = useRoute53Fleet();

const everywhere = (answer: unknown) => [answer, answer];
const valuesOf = (set) => set.ResourceRecords.map(({ Value }) => Value);

test('cert-manager presents two challenges at one name, waits, and cleans up', async () => {
  const { zone, aws, ask } = await startScene('cert-manager');
  await createZone(aws, zone, 'cert-manager');
  const name = `_acme-challenge.${zone}.`;
  async function changeRecord(action: string, value: string) {
    const { HostedZones } = await aws.listHostedZonesByName({ DNSName: zone });
    const { Id } = HostedZones.find(
      ({ Name, Config }) => Config.PrivateZone === false && Name === `${zone}.`,
    );
    const changed = await zoneOn(aws, Id).batch(
      [[action, challengeSet(name, value)]],
      'Managed by cert-manager',
    );
    await eventually(async () => {
      expect((await aws.getChange({ Id: changed.ChangeInfo.Id })).ChangeInfo.Status).toBe('INSYNC');
    });
  }

  await Promise.all(['apex', 'wildcard'].map((value) => changeRecord('UPSERT', value)));
  await changeRecord('UPSERT', 'apex');
  expect(await ask(name, 'TXT')).toEqual(everywhere([['apex'], ['wildcard']]));
  await changeRecord('DELETE', 'apex');
  expect(await ask(name, 'TXT')).toEqual(everywhere([['wildcard']]));
  await changeRecord('DELETE', 'wildcard');
  expect(await ask(name, 'TXT')).toEqual(everywhere('ENOTFOUND'));
  expect(await outcomeOf(changeRecord('DELETE', 'wildcard'))).toMatch(/^InvalidChangeBatch/);
});

test('external-dns finds its zone by a tag, owns records, and changes the type of one', async () => {
  const { zone, aws, ask } = await startScene('external-dns');
  const hosted = await createZone(aws, zone, 'external-dns');
  const [ResourceType, ResourceId] = ['hostedzone' as const, hosted.id.replace('/hostedzone/', '')];
  const Tags = [{ Key: 'cluster', Value: 'one' }];
  await aws.changeTagsForResource({ ResourceType, ResourceId, AddTags: Tags });

  const ResourceIds = (await aws.listHostedZones()).HostedZones.map(({ Id }) =>
    Id.replace('/hostedzone/', ''),
  );
  const { ResourceTagSets } = await aws.listTagsForResources({ ResourceType, ResourceIds });
  expect(ResourceTagSets).toContainEqual({ ResourceType, ResourceId, Tags });
  const owner =
    '"heritage=external-dns,external-dns/owner=one,external-dns/resource=service/default/web"';
  await hosted.change(
    'CREATE',
    recordSet(`*.app.${zone}`, 'A', '192.0.2.1'),
    recordSet(`web.${zone}`, 'CNAME', 'lb.example.net.'),
    recordSet(`cname-web.${zone}`, 'TXT', owner),
  );

  // It drops the last dot of each name and value that it reads, and deletes by those.
  const read = (await hosted.list(300))
    .filter(({ Name }) => Name.includes('web.'))
    .map((set) =>
      recordSet(
        set.Name.slice(0, -1),
        set.Type,
        valuesOf(set).map((value) => value.replace(/\.$/, '')),
      ),
    );
  expect(read).toHaveLength(2);
  await hosted.batch([
    ['UPSERT', recordSet(`*.app.${zone}`, 'A', '192.0.2.2')],
    ...read.map((set) => ['DELETE', set]),
    ['CREATE', recordSet(`web.${zone}`, 'A', '192.0.2.3')],
    ['CREATE', recordSet(`a-web.${zone}`, 'TXT', owner)],
  ]);
  await eventually(async () =>
    expect(await ask(`web.${zone}`, 'A')).toEqual(everywhere(['192.0.2.3'])),
  );
  expect(await ask(`x.app.${zone}`, 'A')).toEqual(everywhere(['192.0.2.2']));
});

test('octoDNS creates a zone, sets its name servers, and deletes by its own spelling', async () => {
  const { zone, aws, ask } = await startScene('octodns');
  expect((await aws.listHostedZones()).IsTruncated).toBe(false);
  const hosted = await createZone(aws, `${zone}.`, 'octodns');
  expect(await aws.listHealthChecks()).toMatchObject({ HealthChecks: [], IsTruncated: false });
  const policy = recordSet(`_dmarc.${zone}.`, 'TXT', '"v=DMARC1\\; p=none"');
  await hosted.batch([
    ['CREATE', recordSet(`_dmarc.${zone}.`, 'TXT', '"v=DMARC1;" " p=none"')],
    ['CREATE', recordSet(`_sip._tcp.${zone}.`, 'SRV', `10 20 5060 sip.${zone}.`)],
    ['CREATE', recordSet(`${zone}.`, 'CAA', '0 issue "ca.example.net"')],
    ['UPSERT', recordSet(`${zone}.`, 'NS', ['ns1.fleet.example.', 'ns.else.example.'])],
  ]);
  expect((await hosted.list()).map(({ Type }) => Type)).toEqual(['CAA', 'NS', 'SOA', 'TXT', 'SRV']);
  await hosted.batch(
    [
      ['DELETE', policy],
      ['CREATE', recordSet(`*.${zone}.`, 'A', '192.0.2.1')],
    ],
    'Change: 1',
  );
  await eventually(async () =>
    expect(await ask(`_dmarc.${zone}`, 'A')).toEqual(everywhere(['192.0.2.1'])),
  );
  expect(await ask(zone, 'NS')).toEqual(everywhere(['ns.else.example', 'ns1.fleet.example']));
});

test('DNSControl pages until there is no next name, and deletes what it listed', async () => {
  const { zone, aws, ask } = await startScene('dnscontrol');
  expect((await aws.listHostedZones()).NextMarker).toBeUndefined();
  const hosted = await createZone(aws, zone, 'dnscontrol');
  const { NameServers } = (await aws.getHostedZone({ Id: hosted.id })).DelegationSet;
  expect(NameServers).toEqual(['ns1.fleet.example', 'ns2.fleet.example']);
  const hosts = Array.from({ length: 198 }, (_, place) =>
    recordSet(`*.h${place}.${zone}`, 'A', '192.0.2.1'),
  );
  await hosted.change(
    'UPSERT',
    recordSet(
      zone,
      'NS',
      NameServers.map((name) => `${name}.`),
    ),
    ...hosts,
  );

  const first = await hosted.page({ MaxItems: 100 });
  const second = await hosted.page({
    MaxItems: 100,
    StartRecordName: first.NextRecordName,
    StartRecordType: first.NextRecordType,
  });
  expect([second.ResourceRecordSets.length, second.NextRecordName]).toEqual([100, undefined]);
  await hosted.batch([
    ...second.ResourceRecordSets.map((set) => ['DELETE', set]),
    ['UPSERT', recordSet(zone, 'TXT', '"a \\"quote\\" and a \\\\"')],
  ]);
  await eventually(async () =>
    expect(await ask(zone, 'TXT')).toEqual(everywhere([['a "quote" and a \\']])),
  );
  expect(await hosted.list(100)).toHaveLength(101);
});
