import type { Route53 } from '@aws-sdk/client-route-53';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';
import {
  challengeSet,
  createSigner,
  createZone,
  outcomeOf,
  recordSet,
  SETTINGS,
  zoneOn,
} from './scene.ts';

let stack: Stack;
let aws: Route53;
beforeAll(async () => {
  stack = await startStack({ env: { ...SETTINGS, TIDEMARK_LOG_WINDOW: '100' } });
  ({ aws } = await createSigner(stack));
});
afterAll(() => stack?.stop());

const MARKUP = '<b a="1">&amp; ]]> ñ';

function call(operation, zone: string, more = {}, params = {}) {
  return stack.client.call(operation, { params: { org: stack.org, zone, ...params }, ...more });
}
const edit = (zone: string, ...changes: object[]) =>
  call('changeZone', zone, { body: { changes } });
const ownRecords = async (zone: string) => (await call('listRecords', zone)).items;

describe('hosted zones', () => {
  test('one is created, commented, tagged, and deleted once it is empty', async () => {
    const request = {
      Name: 'Life.example.',
      CallerReference: 'one',
      HostedZoneConfig: { Comment: MARKUP },
    };
    const created = await aws.createHostedZone(request);
    const { Id } = created.HostedZone;
    expect(created).toMatchObject({
      HostedZone: {
        Id: expect.stringMatching(/^\/hostedzone\/Z[A-Z0-9]{25}$/),
        Name: 'life.example.',
        CallerReference: 'one',
        Config: { Comment: MARKUP, PrivateZone: false },
        ResourceRecordSetCount: 2,
      },
      DelegationSet: { NameServers: ['ns1.fleet.example', 'ns2.fleet.example'] },
      ChangeInfo: { Status: 'PENDING' },
      Location: `/2013-04-01${Id}`,
    });
    expect(await outcomeOf(aws.createHostedZone(request))).toMatch(/^HostedZoneAlreadyExists/);
    expect((await aws.getDNSSEC({ HostedZoneId: Id })).Status.ServeSignature).toBe('NOT_SIGNING');

    const tagged = { ResourceType: 'hostedzone', ResourceId: Id } as const;
    await aws.changeTagsForResource({
      ...tagged,
      AddTags: [{ Key: 'old' }, { Key: '__proto__', Value: 'a' }],
    });
    await aws.changeTagsForResource({
      ...tagged,
      AddTags: [{ Key: '__proto__', Value: MARKUP }],
      RemoveTagKeys: ['old'],
    });
    await aws.updateHostedZoneComment({ Id });
    expect((await aws.listTagsForResource(tagged)).ResourceTagSet.Tags).toEqual([
      { Key: '__proto__', Value: MARKUP },
    ]);
    const audit = await stack.client.call('listOrgAudit', {
      params: { org: stack.org },
      query: { subject: 'life.example' },
    });
    expect(audit.items.map(({ actor, action }) => `${actor} ${action}`)).toEqual([
      ...Array(3).fill('terraform zone.annotated'),
      'terraform zone.created',
    ]);

    const set = recordSet('life.example', 'A', ['192.0.2.1', '192.0.2.2']);
    await zoneOn(aws, Id).change('CREATE', set);
    const { HostedZone } = await aws.getHostedZone({ Id });
    expect([HostedZone.Config, HostedZone.ResourceRecordSetCount]).toEqual([
      { PrivateZone: false },
      3,
    ]);
    expect(await outcomeOf(aws.deleteHostedZone({ Id }))).toMatch(/^HostedZoneNotEmpty/);
    await zoneOn(aws, Id).change('DELETE', set);
    await aws.deleteHostedZone({ Id });
    for (const id of [Id, 'Z1', `Z${'Z'.repeat(25)}`])
      expect(await outcomeOf(aws.getHostedZone({ Id: id }))).toMatch(/^NoSuchHostedZone/);
  });

  test('they are listed by reversed labels, from a name or a marker on', async () => {
    await stack.operator.call('createOrg', { body: { name: 'lists' } });
    const own = (await createSigner(stack, {}, 'lists')).aws;
    const names = [
      '0\\05725.2.0.192.in-addr.arpa.',
      'b-c.test.',
      'b.test.',
      'a.b.test.',
      'c.test.',
    ];
    for (const name of names.toReversed()) await createZone(own, name);
    const namesIn = ({ HostedZones }) => HostedZones.map(({ Name }) => Name);

    const first = await own.listHostedZones({ MaxItems: 3 });
    const second = await own.listHostedZones({ MaxItems: 3, Marker: first.NextMarker });
    expect([...namesIn(first), ...namesIn(second)]).toEqual(names);
    expect([first.IsTruncated, second.IsTruncated, second.NextMarker]).toEqual([
      true,
      false,
      undefined,
    ]);
    const byName = await own.listHostedZonesByName({ DNSName: 'b.test', MaxItems: 2 });
    expect([namesIn(byName), byName.NextDNSName]).toEqual([['b.test.', 'a.b.test.'], 'c.test.']);
    expect((await own.getHostedZoneCount()).HostedZoneCount).toBe(5);
  });

  test('a delegation set names the pools', async () => {
    for (const pool of ['eu', 'us']) await ScriptedNode.create(stack, pool, pool);
    const { id } = await createZone(aws, 'pools.example', 'eu,us');
    expect((await call('getZone', 'pools.example')).pools).toEqual(['eu', 'us']);
    expect((await aws.getHostedZone({ Id: id })).DelegationSet.Id).toBe('/delegationset/eu,us');
    expect(await outcomeOf(createZone(aws, 'none.example', 'N1PA6795'))).toMatch(
      /unknown pool "n1pa6795"/,
    );
  });
});

describe('record sets', () => {
  test('a batch is one version, with the token and the comment, or nothing', async () => {
    const zone = await createZone(aws, 'batch.example');
    const [a, b] = ['a', 'b'].map((name) => recordSet(`${name}.batch.example`, 'A', '192.0.2.1'));
    const { ChangeInfo } = await zone.batch(
      [
        ['CREATE', a],
        ['UPSERT', b],
      ],
      MARKUP,
    );
    const refusals: [[string, object][], RegExp][] = [
      [
        [
          ['DELETE', a],
          ['CREATE', b],
        ],
        /^InvalidChangeBatch: .*name='b.batch.example.', type='A'\] but it already exists/,
      ],
      [
        [
          ['DELETE', a],
          ['DELETE', a],
        ],
        /^InvalidChangeBatch: .*but it was not found/,
      ],
      [[['DELETE', { ...a, TTL: 60 }]], /^InvalidInput: .*do not match/],
      [[['DELETE', recordSet(a.Name, 'A', '192.0.2.2')]], /^InvalidInput: .*do not match/],
      [
        [
          ['UPSERT', a],
          ['UPSERT', a],
        ],
        /^InvalidInput: .*again/,
      ],
      [
        [
          ['DELETE', b],
          ['CREATE', recordSet(a.Name, 'CNAME', 'b.example')],
        ],
        /^InvalidInput: .*CNAME beside/,
      ],
      [
        [['DELETE', recordSet('a.other.example', 'A', '192.0.2.1')]],
        /^InvalidInput: .*outside the zone/,
      ],
      [[['UPSERT', recordSet(a.Name, 'TXT', 'bare')]], /^InvalidInput: .*quoted strings/],
      [[['UPSERT', recordSet(a.Name, 'TXT', '"\\089"')]], /^InvalidInput: .*octal/],
      [[['UPSERT', recordSet(a.Name, 'AAAA', ['::1', '0::1'])]], /^InvalidInput: .*twice/],
      [
        [['UPSERT', recordSet(a.Name, 'MX', `1${' '.repeat(500)}a.example`)]],
        /^InvalidInput: .*padding/,
      ],
    ];
    for (const [changes, error] of refusals)
      expect(await outcomeOf(zone.batch(changes))).toMatch(error);
    const [latest] = (await call('listVersions', 'batch.example')).items;
    expect(latest).toMatchObject({ version: 2, author: 'terraform', reason: MARKUP });
    expect(ChangeInfo.Id).toBe(`/change/${latest.change_id}`);
  });

  test("an SDK's second attempt gets the first one's answer", async () => {
    const { id } = await createZone(aws, 'retry.example');
    const own = (await createSigner(stack)).aws;
    const twice = (next) => async (args) => {
      await next(args);
      return next(args);
    };
    own.middlewareStack.addRelativeTo(twice, {
      relation: 'after',
      toMiddleware: 'httpSigningMiddleware',
    });
    const set = recordSet('retry.example', 'AAAA', '2001:DB8::1');
    expect(await zoneOn(own, id).change('CREATE', set)).toMatch(/^\/change\/v2-/);
    expect(await zoneOn(aws, id).read('retry.example', 'AAAA')).toMatchObject({
      ResourceRecords: set.ResourceRecords,
    });
  });

  test('values read back as written, and are stored as ours', async () => {
    const zone = await createZone(aws, 'text.example');
    const long = 'x'.repeat(255);
    const samples: [string, string, string[], string, string[]][] = [
      ['\\052', 'A', ['192.0.2.9', '192.0.2.1'], '*', ['192.0.2.1', '192.0.2.9']],
      ['-a-', 'A', ['192.0.2.1'], '\\045a\\045', ['192.0.2.1']],
      ['a\\040b', 'AAAA', ['2001:0DB8:0:0::1'], 'a\\032b', ['2001:db8::1']],
      ['alias', 'CNAME', ['Target'], 'alias', ['target.']],
      ['long', 'TXT', [`"${long}""end"`], 'long', [`${long}end`]],
      ['mail', 'MX', ['10  mx.example.net'], 'mail', ['10 mx.example.net.']],
      ['marks', 'TXT', ['"<\\303\\261&\\;\\"\\\\101>"'], 'marks', ['<ñ&;"\\101>']],
      ['split', 'TXT', ['"a=1" "b=2"'], 'split', ['("a=1" "b=2")']],
    ];
    const sets = samples.map(([name, type, values]) =>
      recordSet(`${name}.text.example.`, type, values),
    );
    await zone.change('CREATE', ...sets);
    for (const set of sets) expect(await zone.read(set.Name, set.Type)).toEqual(set);
    expect(await ownRecords('text.example')).toEqual(
      samples.map(([, type, , name, content]) => ({ name, type, ttl: 300, content })),
    );

    // Another spelling is no version, and reads back all the same.
    for (const value of ['target.', 'TARGET.']) {
      const respelled = recordSet('alias.text.example.', 'CNAME', value);
      expect(await zone.change('UPSERT', respelled)).toMatch(/^\/change\/v2-/);
      expect(await zone.read(respelled.Name, 'CNAME')).toEqual(respelled);
    }
    const query = { subject: 'text.example', action: 'zone.annotated' };
    const audit = await stack.client.call('listOrgAudit', { params: { org: stack.org }, query });
    expect(audit.items.map(({ detail }) => detail)).toEqual(
      Array(2).fill('spelling of alias/CNAME'),
    );
    await zone.change('DELETE', ...sets);
    expect(await ownRecords('text.example')).toEqual([]);
  });

  test('a change through our own API shows as drift, and can be deleted as listed', async () => {
    const zone = await createZone(aws, 'drift.example');
    await zone.change('CREATE', recordSet('drift.example', 'TXT', '"\\141"'));
    await edit('drift.example', { op: 'add', name: '@', type: 'TXT', value: 'ñ"' });
    const listed = await zone.read('drift.example', 'TXT');
    expect(listed).toEqual(recordSet('drift.example.', 'TXT', ['"\\141"', '"\\303\\261\\""']));
    await zone.change('DELETE', listed);
  });

  test('pages of any size follow one another in order, with the SOA and NS', async () => {
    const zone = await createZone(aws, 'order.example');
    const names = ['\\052.', 'a-b.', 'a.', 'z.a.', 'b.'];
    await zone.change(
      'CREATE',
      ...names.map((name) => recordSet(`${name}order.example`, 'A', '192.0.2.1')),
      ...['A 192.0.2.1', 'PTR a.example', 'TXT "a"'].map((line) =>
        recordSet('order.example', ...line.split(' ')),
      ),
      ...['two', 'one', 'three'].map((value) => challengeSet('a.order.example', value)),
    );
    const labelOf = (set) =>
      `${set.Name.replace('order.example.', '')}${set.Type}${set.SetIdentifier ?? ''}`;
    const expected =
      'A NS PTR SOA TXT \\052.A a-b.A a.A a.TXT"one" a.TXT"three" a.TXT"two" z.a.A b.A';
    for (const size of [1, 2, 3, 500])
      expect((await zone.list(size)).map(labelOf).join(' ')).toBe(expected);
    expect(labelOf(await zone.read('m.a.order.example', 'MX'))).toBe('z.a.A');
    expect(labelOf(await zone.read('*.order.example', 'A'))).toBe('\\052.A');
    expect(labelOf(await zone.read('a.example', 'TXT'))).toBe('A');
    expect(await zone.read('z.example', 'A')).toBeUndefined();
  });

  test('a page has 300 sets, or fewer large ones', async () => {
    const zone = await createZone(aws, 'large.example');
    const setsOf = (prefix: string, length: number, text: string) =>
      Array.from({ length }, (_, place) => ({
        op: 'set',
        name: `${prefix}${place}`,
        type: 'TXT',
        content: [text],
      }));
    await edit('large.example', ...setsOf('a', 310, 'a'), ...setsOf('b', 100, 'b'.repeat(60_000)));
    expect((await zone.page({ MaxItems: 1000 })).ResourceRecordSets).toHaveLength(300);
    expect((await zone.page({ StartRecordName: 'b.large.example' })).IsTruncated).toBe(true);
    expect(new Set((await zone.list()).map(({ Name, Type }) => Name + Type)).size).toBe(412);
  });

  test("the fleet's name servers can be replaced, and come back when those are deleted", async () => {
    const zone = await createZone(aws, 'ns.example');
    const [fleet, own] = [
      await zone.read('ns.example', 'NS'),
      recordSet('ns.example.', 'NS', 'ns.own.example'),
    ];
    expect(await outcomeOf(zone.change('CREATE', own))).toMatch(/already exists/);
    expect(await outcomeOf(zone.change('DELETE', fleet))).toMatch(/^InvalidInput/);
    expect(await outcomeOf(zone.change('UPSERT', await zone.read('ns.example', 'SOA')))).toMatch(
      /^InvalidInput.*SOA/,
    );
    await zone.batch([
      ['DELETE', fleet],
      ['CREATE', own],
    ]);
    expect(await zone.list()).toEqual([own, expect.objectContaining({ Type: 'SOA' })]);
    await zone.change('DELETE', own);
    expect(await zone.read('ns.example', 'NS')).toEqual(fleet);
  });

  test('multi-value answers at one name are served together, and come and go one by one', async () => {
    const zone = await createZone(aws, 'multi.example');
    const name = '_acme-challenge.multi.example.';
    const values = ['a', 'b', 'c', 'd'];
    const served = async () => (await ownRecords('multi.example'))[0].content;
    await Promise.all(values.map((value) => zone.change('UPSERT', challengeSet(name, value))));
    expect(await served()).toEqual(values);
    await zone.change('DELETE', challengeSet(name, 'a'));
    expect(await outcomeOf(zone.change('DELETE', challengeSet(name, 'a')))).toMatch(
      /^InvalidChangeBatch.*not found/,
    );
    await edit('multi.example', {
      op: 'add',
      name: '_acme-challenge',
      type: 'TXT',
      value: 'own',
      ttl: 60,
    });
    await zone.change('DELETE', challengeSet(name, 'b'));
    await zone.change('UPSERT', { ...challengeSet(name, 'e'), SetIdentifier: '"c"' });
    expect(await served()).toEqual(['d', 'e', 'own']);
    const stranger = { ...challengeSet(name, 'own'), SetIdentifier: 'other' };
    expect(await outcomeOf(zone.change('DELETE', stranger))).toMatch(/not found/);

    const { version } = await edit('multi.example', {
      op: 'delete',
      name: '_acme-challenge',
      type: 'TXT',
    });
    await call('rollback', 'multi.example', { body: { version: version - 1 } });
    await zone.change('DELETE', challengeSet(name, 'd'));
    expect(await served()).toEqual(['e', 'own']);
    const many = Array.from({ length: 101 }, (_, place) => challengeSet(name, `${place}`));
    expect(await outcomeOf(zone.change('CREATE', ...many))).toMatch(/over 100 multi-value/);
  });
});

test('what we do not have is refused by name', async () => {
  const zone = await createZone(aws, 'absent.example');
  const upsert = (more: object) =>
    zone.change('UPSERT', recordSet('absent.example', 'A', '192.0.2.1', more));
  const alias = { DNSName: 'a.example', HostedZoneId: 'Z1', EvaluateTargetHealth: false };
  const zoneWith = (more: object) =>
    aws.createHostedZone({ Name: 'vpc.example', CallerReference: 'a', ...more });
  const VPC = { VPCId: 'vpc-1', VPCRegion: 'eu-west-1' } as const;
  const requests: [string, () => Promise<unknown>][] = [
    [
      'alias records',
      () => upsert({ AliasTarget: alias, TTL: undefined, ResourceRecords: undefined }),
    ],
    ['weighted routing', () => upsert({ SetIdentifier: 'a', Weight: 0 })],
    ['latency routing', () => upsert({ SetIdentifier: 'a', Region: 'eu-west-1' })],
    [
      'geolocation routing',
      () => upsert({ SetIdentifier: 'a', GeoLocation: { CountryCode: 'ES' } }),
    ],
    ['geoproximity routing', () => upsert({ SetIdentifier: 'a', GeoProximityLocation: {} })],
    ['failover routing', () => upsert({ SetIdentifier: 'a', Failover: 'PRIMARY' })],
    [
      'health checks',
      () => upsert({ SetIdentifier: 'a', MultiValueAnswer: true, HealthCheckId: 'a' }),
    ],
    [
      'health checks',
      () => aws.createHealthCheck({ CallerReference: 'a', HealthCheckConfig: { Type: 'HTTP' } }),
    ],
    ['private zones', () => zoneWith({ VPC })],
    ['private zones', () => zoneWith({ HostedZoneConfig: { PrivateZone: true } })],
    ['private zones', () => aws.associateVPCWithHostedZone({ HostedZoneId: zone.id, VPC })],
    ['DNSSEC signing', () => aws.enableHostedZoneDNSSEC({ HostedZoneId: zone.id })],
  ];
  for (const [features, request] of requests)
    expect(await outcomeOf(request())).toMatch(
      new RegExp(`^Invalid(Input|Action): .*Tidemark has no ${features}\\.?$`),
    );
  expect(await zone.list()).toHaveLength(2);
  expect((await aws.listHealthChecks()).HealthChecks).toEqual([]);
});

describe.concurrent('GetChange', () => {
  const statusOf = (Id: string) =>
    aws.getChange({ Id }).then(({ ChangeInfo }) => ChangeInfo.Status);

  async function startZone(pool: string) {
    const [first, second] = [
      await ScriptedNode.create(stack, `${pool}-1`, pool),
      await ScriptedNode.create(stack, `${pool}-2`, pool),
    ];
    const name = `${pool}.example`;
    const zone = await createZone(aws, name, pool);
    const sync = () => Promise.all([first.sync(), second.sync()]);
    await sync();
    return {
      ...zone,
      name,
      first,
      second,
      sync,
      set: (address: string) => zone.change('UPSERT', recordSet(name, 'A', address)),
    };
  }

  test('is held, and is INSYNC only once every node has confirmed', async () => {
    const zone = await startZone('held');
    const id = await zone.set('192.0.2.1');
    await zone.first.sync();
    await zone.second.fetch();
    // A repeat changes nothing, and has as long to wait.
    expect(await Promise.all([id, await zone.set('192.0.2.1')].map(statusOf))).toEqual([
      'PENDING',
      'PENDING',
    ]);
    const held = statusOf(id);
    await zone.second.sync();
    expect(await held).toBe('INSYNC');
  });

  test('is never INSYNC with no node, or with no pool', async () => {
    const [unserved, withdrawn] = [
      await createZone(aws, 'unserved.example'),
      await createZone(aws, 'withdrawn.example'),
    ];
    await call('updateZone', 'withdrawn.example', { body: { pools: [] } });
    const id = await withdrawn.change('UPSERT', recordSet('withdrawn.example', 'A', '192.0.2.1'));
    expect(await Promise.all([unserved.changeId, id].map(statusOf))).toEqual([
      'PENDING',
      'PENDING',
    ]);
  });

  test('of a deletion waits until the zone is withdrawn', async () => {
    const zone = await startZone('gone');
    const { ChangeInfo } = await aws.deleteHostedZone({ Id: zone.id });
    await zone.first.sync();
    expect(await statusOf(ChangeInfo.Id)).toBe('PENDING');
    await zone.sync();
    expect(await statusOf(ChangeInfo.Id)).toBe('INSYNC');
  });

  test('is an error for a change that was rolled back, or rejected and overwritten', async () => {
    const zone = await startZone('undone');
    const undone = await zone.set('192.0.2.1');
    const { zone_id } = await call('rollback', zone.name, { body: { version: 1 } });
    await zone.sync();
    expect(await outcomeOf(statusOf(undone))).toMatch(/^InvalidInput: .*undone by version 3/);

    const rejected = await zone.set('192.0.2.2');
    await zone.first.sync({
      rejected: [{ zone_id, version: 4, serving_version: 3, reason: 'no' }],
    });
    await zone.set('192.0.2.3');
    await zone.sync();
    expect(await outcomeOf(statusOf(rejected))).toMatch(/^InvalidInput: .*a node rejected it/);
  });

  test.sequential("stays INSYNC after the change has left the log's window", async () => {
    const zone = await startZone('old');
    const id = await zone.set('192.0.2.1');
    for (let count = 0; count < 120; count++)
      await edit(zone.name, { op: 'set', name: 'n', type: 'TXT', content: [`${count}`] });
    await zone.sync();
    expect(await statusOf(id)).toBe('INSYNC');
  });
});
