import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, runCommand } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { type Stack, startStack } from '../support/stack.ts';
import {
  createSigner,
  createZone,
  outcomeOf,
  recordSet,
  SETTINGS,
  sdkFor,
  zoneOn,
} from './scene.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack({ env: { ...SETTINGS, TIDEMARK_REQUESTS_PER_SECOND: '50' } });
});
afterAll(() => stack?.stop());

/** `edit` gets the request just before it is signed, or just after. */
function editing(token, when: 'before' | 'after', edit) {
  const aws = sdkFor(stack.url, token);
  const middleware = (next) => (args) => {
    edit(args.request);
    return next(args);
  };
  aws.middlewareStack.addRelativeTo(middleware, {
    relation: when,
    toMiddleware: 'httpSigningMiddleware',
  });
  return aws;
}

test('the CLI makes a signing token, whose secret is shown once and stored encrypted', async () => {
  const ctl = (words: string) =>
    runCommand(['ctl', ...words.split(' ')], {
      ...stack.ctlEnv,
      TIDEMARK_TOKEN: stack.operatorToken,
    });
  const { stdout } = await ctl('tokens create cli --role write --signing --org acme');
  const [, key_id, secret] =
    /^AWS_ACCESS_KEY_ID=([A-Z0-9]{20})\nAWS_SECRET_ACCESS_KEY=([\w+/]{44})\n/.exec(stdout);
  expect(await outcomeOf(sdkFor(stack.url, { key_id, secret }).listHostedZones())).toBe('accepted');
  const listed = (await ctl('tokens list --json')).stdout;
  expect(listed).toContain(key_id);
  expect(
    listed + JSON.stringify(await query(stack.databaseUrl, 'SELECT * FROM tokens, log, audit')),
  ).not.toContain(secret);
  await eventually(async () => {
    expect(JSON.parse((await ctl('tokens show cli --json')).stdout).last_used_at).not.toBeNull();
  });
});

test('a request that is altered after signing is refused, and changes nothing', async () => {
  const { token, aws } = await createSigner(stack);
  const [zone, other] = [await createZone(aws, 'a.example'), await createZone(aws, 'b.example')];
  const set = recordSet('www.a.example', 'A', '192.0.2.1');
  const alterations = [
    (request) => Object.assign(request, { body: request.body.replace('192.0.2.1', '192.0.2.2') }),
    (request) => Object.assign(request, { path: `/2013-04-01${other.id}/rrset` }),
    (request) => Object.assign(request.query, { more: '1' }),
    (request) => Object.assign(request.headers, { host: 'other.example' }),
    (request) => Object.assign(request.headers, { 'amz-sdk-invocation-id': 'other' }),
  ];
  for (const alter of alterations) {
    const altered = zoneOn(editing(token, 'after', alter), zone.id);
    expect(await outcomeOf(altered.change('CREATE', set)), String(alter)).toMatch(
      /^SignatureDoesNotMatch/,
    );
  }
  const unsigned = editing(token, 'before', ({ headers }) => {
    headers['x-amz-content-sha256'] = 'UNSIGNED-PAYLOAD';
  });
  expect(await outcomeOf(zoneOn(unsigned, zone.id).change('CREATE', set))).toMatch(
    /^SignatureDoesNotMatch/,
  );
  expect(await zone.list()).toHaveLength(2);
});

test.each([
  [-6, /^SignatureDoesNotMatch: Signature expired/],
  [6, /^SignatureDoesNotMatch: Signature expired/],
  [-4, /^accepted/],
])('a request that is signed %i minutes from now', async (minutes, expected) => {
  const { token } = await createSigner(stack);
  const aws = sdkFor(stack.url, token, { systemClockOffset: minutes * 60_000 });
  expect(await outcomeOf(aws.listHostedZones())).toMatch(expected);
});

test('a signature that names a header twice is refused', async () => {
  const aws = editing((await createSigner(stack)).token, 'after', ({ headers }) => {
    headers.authorization = headers.authorization.replace('host;', 'host;host;');
  });
  expect(await outcomeOf(aws.listHostedZones())).toMatch(/^IncompleteSignature/);
});

test('only so many large bodies wait for their signature to be checked', async () => {
  const { token } = await createSigner(stack);
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const credential = `${token.key_id}/${time.slice(0, 8)}/any/route53/aws4_request`;
  const authorization = `AWS4-HMAC-SHA256 Credential=${credential},SignedHeaders=host,Signature=${'0'.repeat(64)}`;
  const headers = { authorization, 'x-amz-date': time, 'content-length': 1_000_000 };
  const uploads = Array.from({ length: 101 }, () =>
    request(`${stack.url}/2013-04-01/hostedzone/Z1/rrset`, {
      method: 'POST',
      headers,
      agent: false,
    }),
  );
  const answers = uploads.map((upload) => {
    upload.write('<');
    return once(upload, 'response');
  });
  const [refused] = await Promise.any(answers);
  expect(await text(refused)).toContain('More than 100 large requests');
  for (const upload of uploads) upload.on('error', () => {}).destroy();
});

test('a bearer token is no signature', async () => {
  const { status, body } = await stack.request('GET', '/2013-04-01/hostedzone');
  expect([status, body]).toEqual([403, expect.stringMatching(/<ErrorResponse.*--signing/)]);
});

test('rotation, expiry and deletion end a key', async () => {
  const { token, aws } = await createSigner(stack);
  const params = { token: token.id };
  const rotated = sdkFor(stack.url, await stack.operator.call('rotateToken', { params }));
  expect(await outcomeOf(aws.listHostedZones())).toMatch(/^SignatureDoesNotMatch/);
  expect(await outcomeOf(rotated.listHostedZones())).toBe('accepted');
  await stack.operator.call('deleteToken', { params });
  expect(await outcomeOf(rotated.listHostedZones())).toMatch(/^InvalidClientTokenId/);

  const brief = await createSigner(stack, { expires_in: 1 });
  await eventually(async () => {
    expect(await outcomeOf(brief.aws.listHostedZones())).toMatch(/^InvalidClientTokenId/);
  });
});

test("another organisation's zones and changes look like none, as do those beyond a token's limit", async () => {
  const zone = await createZone((await createSigner(stack)).aws, 'private.example');
  await stack.operator.call('createOrg', { body: { name: 'rival' } });
  const strangers = [
    await createSigner(stack, {}, 'rival'),
    await createSigner(stack, { zones: ['else.example'] }),
  ];
  for (const { aws } of strangers) {
    const [Id, ResourceType] = [zone.id, 'hostedzone' as const];
    const ResourceId = Id.split('/').at(-1);
    const calls = [
      aws.getHostedZone({ Id }),
      aws.getDNSSEC({ HostedZoneId: Id }),
      aws.updateHostedZoneComment({ Id, Comment: 'mine' }),
      aws.deleteHostedZone({ Id }),
      aws.listHostedZones({ Marker: ResourceId }),
      aws.listTagsForResource({ ResourceType, ResourceId }),
      aws.listTagsForResources({ ResourceType, ResourceIds: [ResourceId] }),
      aws.changeTagsForResource({ ResourceType, ResourceId, AddTags: [{ Key: 'a' }] }),
      zoneOn(aws, Id).list(),
      zoneOn(aws, Id).change('UPSERT', recordSet('private.example', 'A', '192.0.2.1')),
    ];
    for (const outcome of await Promise.all(calls.map(outcomeOf)))
      expect(outcome).toMatch(/^NoSuchHostedZone/);
    expect(await outcomeOf(aws.getChange({ Id: zone.changeId }))).toMatch(
      /^InvalidInput.*no change/,
    );
    expect((await aws.listHostedZones()).HostedZones).toEqual([]);
    expect((await aws.listHostedZonesByName()).HostedZones).toEqual([]);
    expect((await aws.getHostedZoneCount()).HostedZoneCount).toBe(0);
  }
});

test('a read token and a token for some records are denied, also a deletion of what is not there', async () => {
  const { id } = await createZone((await createSigner(stack)).aws, 'narrow.example');
  const narrow = await createSigner(stack, { records: ['_acme-challenge*/TXT'] });
  const reader = await createSigner(stack, { role: 'read' });
  const challenge = recordSet('_acme-challenge.narrow.example', 'TXT', '"a"');
  const address = recordSet('www.narrow.example', 'A', '192.0.2.1');
  for (const { aws } of [narrow, reader]) {
    const calls = [
      zoneOn(aws, id).change('UPSERT', challenge, address),
      zoneOn(aws, id).change('DELETE', address),
      aws.createHostedZone({ Name: 'new.example', CallerReference: 'new' }),
      aws.deleteHostedZone({ Id: id }),
      aws.updateHostedZoneComment({ Id: id, Comment: 'mine' }),
      aws.changeTagsForResource({
        ResourceType: 'hostedzone',
        ResourceId: id,
        AddTags: [{ Key: 'a' }],
      }),
    ];
    for (const outcome of await Promise.all(calls.map(outcomeOf)))
      expect(outcome).toMatch(/^AccessDenied/);
  }
  await zoneOn(narrow.aws, id).change('UPSERT', challenge);
  expect(await zoneOn(reader.aws, id).list()).toHaveLength(3);
});

test("signed requests count against the token's rate, and forged ones do not", async () => {
  const { token, aws } = await createSigner(stack);
  const flood = (client) =>
    Promise.all(Array.from({ length: 90 }, () => outcomeOf(client.listHealthChecks())));
  await flood(sdkFor(stack.url, { ...token, secret: 'wrong' }));
  expect(await outcomeOf(aws.listHealthChecks())).toBe('accepted');
  await eventually(async () => {
    expect(await flood(aws)).toContainEqual(
      expect.stringMatching(/^Throttling: Rate exceeded.*a second/),
    );
  });
});

test.each([
  [
    'an entity',
    '<!DOCTYPE a [<!ENTITY b "c">]><a><Comment>&b;</Comment></a>',
    /entity isn't defined/,
  ],
  ['a DOCTYPE', '<!DOCTYPE a SYSTEM "a.dtd"><a/>', /no DOCTYPE/],
  ['no end', '<a><ChangeBatch>', /end tag/],
  ['deep nesting', '<a>'.repeat(100_000), /32 levels/],
  ['a repeat', '<a><ChangeBatch/><ChangeBatch/></a>', /"ChangeBatch" is given twice/],
  [
    'an unknown element',
    '<a><ChangeBatch><New/></ChangeBatch></a>',
    /ChangeBatch.New: is not a known field/,
  ],
  ['too many bytes', `<a>${' '.repeat(2 ** 20)}</a>`, /larger than 1048576 bytes/],
])('XML with %s is refused with its cause', async (_kind, body, cause) => {
  const { token } = await createSigner(stack);
  const aws = editing(token, 'before', (request) => {
    request.body = body;
    request.headers['content-length'] = String(body.length);
  });
  const outcome = await outcomeOf(zoneOn(aws, `Z${'0'.repeat(25)}`).batch([]));
  expect(outcome).toMatch(/^InvalidInput/);
  expect(outcome).toMatch(cause);
});

test("a signing key moves under a new secret key, and `up` shows the agents' name servers", async () => {
  const { aws } = await createSigner(stack);
  const zone = await createZone(aws, 'keys.example');
  const { config } = stack.services;
  const stored = async () =>
    await query(
      stack.databaseUrl,
      'SELECT DISTINCT left(signing_secret, 8) AS key FROM tokens WHERE key_id IS NOT NULL',
    );
  const [old] = await stored();
  await config.stop();
  await config.start(undefined, {
    TIDEMARK_SECRET_KEY: `${'n'.repeat(32)},${SETTINGS.TIDEMARK_SECRET_KEY}`,
  });
  await eventually(async () => expect(await stored()).not.toContainEqual(old));
  await config.stop();
  await config.start(undefined, { TIDEMARK_SECRET_KEY: 'n'.repeat(32), TIDEMARK_NAMESERVERS: '' });
  const { token } = await stack.operator.call('createNode', { body: { name: 'own' } });
  await stack.request('POST', '/v1/edge/poll', {
    token,
    body: { applied: null, nameservers: ['ns.own.example'] },
  });
  await eventually(async () => {
    expect((await aws.getHostedZone({ Id: zone.id })).DelegationSet.NameServers).toEqual([
      'ns.own.example',
    ]);
  });

  const { url } = await stack.startReplica('config', {
    TIDEMARK_SECRET_KEY: 'n'.repeat(32),
    TIDEMARK_NAMESERVERS: '',
  });
  const apart = sdkFor(url, (await createSigner(stack)).token);
  expect(await outcomeOf(apart.getHostedZone({ Id: zone.id }))).toMatch(
    /^InvalidInput.*TIDEMARK_NAMESERVERS/,
  );
});
