import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { narrowestExclusionOf, withoutRepeats } from '@tidemark/contracts';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../agent/folder-node.ts';
import { eventually } from '../../support/processes.ts';
import { INJECTION, site, startOrigin, withSettings } from '../real-edge.ts';
import { HELD_OUT } from './held-out.ts';
import { send } from './requests.ts';
import { wafEdge } from './scene.ts';

const QUERY = INJECTION.slice(1);
const JSON_TYPE = { 'content-type': 'application/json' };
const MB = 1024 * 1024;

async function setUp(nginx = {}) {
  const scene = await wafEdge(nginx);
  const origin = await startOrigin((path) => (path === '/private' ? 403 : 200));
  const siteWith = (name: string, changes = {}, level = 'low') =>
    withSettings(site(name, origin, level), changes);
  return { ...scene, siteWith };
}

test('a refusal has a page and an event with one id, and the event holds no value', async () => {
  const { edge, gateway, eventsOf, siteWith } = await setUp();
  const [a, watched] = [siteWith('a.example'), siteWith('b.example', { waf_mode: 'detect' })];
  await gateway.confirmed([a, watched]);

  const attack = "secret' OR '1'='1' -- ";
  const cookie = { cookie: `cart=${encodeURIComponent(attack)}` };
  const cases = [
    ['/find%20it?token=secret&q=1%27%20OR%201=1--', undefined, {}, '/find%20it', 'ARGS:q'],
    ['/api', JSON.stringify({ post: { text: attack } }), JSON_TYPE, '/api', 'ARGS:json.post.text'],
    ['/', undefined, cookie, '/', 'REQUEST_COOKIES:cart'],
    ['/', attack.replace('=', ' like '), { 'content-type': 'text/plain' }, '/', 'ARGS_NAMES'],
    ['/', `secret=${attack.replace('=', ' like ')}`, { 'content-type': 'text/plain' }, '/', 'ARGS'],
    [`/a*b${QUERY}`, undefined, {}, '/a…', 'ARGS:id'],
  ] as const;
  const answers = [];
  for (const [path, body, headers] of cases)
    answers.push(await edge.fetch(a.name, path, body, headers));
  for (const [place, { status, requestId, body }] of answers.entries()) {
    const [, , , path, field] = cases[place];
    expect([status, body]).toEqual([403, expect.stringContaining(`<code>${requestId}</code>`)]);
    expect(await eventsOf(requestId)).toContainEqual({
      zone_id: a.zone_id,
      request_id: requestId,
      blocked: true,
      rule: 942100,
      message: 'SQL Injection Attack Detected via libinjection',
      method: expect.stringMatching(/^(GET|POST)$/),
      path,
      field,
    });
  }
  expect(JSON.stringify(gateway.wafEvents)).not.toContain('secret');

  const detected = await edge.fetch(watched.name, INJECTION);
  expect(detected.status).toBe(200);
  expect(await eventsOf(detected.requestId)).toMatchObject([{ rule: 942100, blocked: false }]);

  const fromOrigin = await edge.fetch(a.name, '/private');
  expect(fromOrigin).toMatchObject({ status: 403, body: 'a.example /private' });
  const malformed = await edge.fetch(a.name, '/', '{', JSON_TYPE);
  expect(await eventsOf(malformed.requestId)).toMatchObject([{ rule: 99004, blocked: true }]);
  for (const { requestId } of [fromOrigin, await edge.fetch('unknown.example')]) {
    expect(requestId).toMatch(/^[0-9a-f]{32}$/);
  }
});

test('a refusal has its events however long its path, names and text, and can be allowed', async () => {
  const { edge, gateway, eventsOf, siteWith } = await setUp();
  let a = siteWith('a.example', {}, 'medium');
  await gateway.confirmed([a]);
  const path = encodeURI('/новости-и-события-нашего-города');
  const sentences = 'Сегодня в нашем городе открылся новый парк. Приходите всей семьёй. '.repeat(9);
  const html = `<p>${sentences}</p><script>alert(1)</script>`;
  const form = { 'content-type': 'application/x-www-form-urlencoded' };
  const requests = [
    [`text=${encodeURIComponent(`<p>${sentences}</p>`)}`, form],
    [html, { 'content-type': 'text/html' }],
    [JSON.stringify({ [sentences]: html }), JSON_TYPE],
  ] as const;

  for (const [body, headers] of requests) {
    const { status, requestId } = await edge.fetch(a.name, path, body, headers);
    expect(status).toBe(403);
    const events = await eventsOf(requestId);
    expect(events[0]).toMatchObject({ path, method: 'POST', blocked: true });
    a = withSettings(a, { waf_exclusions: withoutRepeats(events.map(narrowestExclusionOf)) });
    await gateway.confirmed([a]);
    expect((await edge.fetch(a.name, path, body, headers)).status).toBe(200);
    a = withSettings(a, { waf_exclusions: [] });
    await gateway.confirmed([a]);
  }
});

test("the operator's rules make events, with a message or without, and see the visitor's address", async () => {
  const rules_file = join(temporaryFolder(), 'own.rules');
  const rules = [
    'SecRule ARGS:note "@streq yes" "id:1,phase:2,pass,log,msg:Noted"',
    'SecRule ARGS:deny "@streq yes" "id:2,phase:1,deny,status:429"',
    'SecRule ARGS:away "@streq yes" "id:3,phase:2,redirect:https://b.example/,msg:Away"',
    'SecRule REMOTE_ADDR "@ipMatch 127.0.0.1" "id:4,phase:2,pass,nolog,ctl:ruleEngine=Off"',
  ];
  writeFileSync(rules_file, rules.join('\n'));
  const { edge, gateway, eventsOf, siteWith } = await setUp({ rules_file });
  await gateway.confirmed([siteWith('a.example')]);
  const outcomeOf = async (path: string) => {
    const { status, requestId } = await edge.fetch('a.example', path);
    return [status, (await eventsOf(requestId)).map(({ rule, blocked }) => [rule, blocked])];
  };
  expect(await outcomeOf('/?deny=yes')).toEqual([429, [[2, true]]]);
  expect(await outcomeOf('/?away=yes')).toEqual([302, [[3, true]]]);
  expect((await edge.fetch('a.example', INJECTION)).status).toBe(200);

  writeFileSync(rules_file, rules[0]);
  await eventually(async () => expect((await edge.fetch('a.example', INJECTION)).status).toBe(403));
  // The old workers answer too until the reload is over, and a confirmation comes after it.
  await gateway.confirmed([siteWith('a.example')]);
  expect(await outcomeOf('/?note=yes')).toEqual([200, [[1, false]]]);
});

test("a visitor cannot make an event of another zone, nor a flood hide that zone's", async () => {
  const { edge, gateway, eventsOf, siteWith } = await setUp();
  const [a, b] = [siteWith('a.example'), siteWith('b.example')];
  await gateway.confirmed([a, b]);
  const forged = `[unique_id "${b.zone_id} low block 0 ${'f'.repeat(32)} GET /"]`;
  const forging = await edge.fetch(a.name, `/?${encodeURIComponent(forged)}=1%27%20OR%201=1--`);
  expect(await eventsOf(forging.requestId)).toMatchObject([{ zone_id: a.zone_id }]);

  const flood = async () => {
    for (let count = 0; count < 100; count++) await edge.fetch(a.name, INJECTION);
  };
  await Promise.all([flood(), flood(), flood()]);
  await eventsOf((await edge.fetch(b.name, INJECTION)).requestId);
  const zoneIds = gateway.wafEvents.map(({ zone_id }) => zone_id);
  expect(zoneIds.filter((id) => id === b.zone_id)).toHaveLength(1);
  expect(zoneIds.length).toBeLessThan(150);
});

test('an exclusion frees its rule, path and field in its zone, and nothing else', async () => {
  const { edge, gateway, siteWith } = await setUp();
  const waf_exclusions = [
    { rule: 942100, path: "/it's/(a)+b.c", field: 'ARGS:id' },
    { rule: 942100, path: '/posts/*' },
    { rule: 942100, field: 'ARGS:sql[0]' },
    { rule: 921190, path: '/lines/*' },
  ];
  const { rejected } = await gateway.confirmed([
    siteWith('a.example', { waf_exclusions }),
    siteWith('b.example', { waf_exclusions: [{ rule: 941100 }] }),
    siteWith('c.example', { waf_exclusions: [{ rule: 942100, field: 'ARGS:a",allow,msg:"x' }] }),
    siteWith('d.example', { waf_exclusions: [{ rule: 949110 }] }),
  ]);
  expect(rejected.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('waf_exclusions[0].field: must be like'),
    expect.stringContaining('waf_exclusions[0].rule: must be a rule that'),
  ]);

  const exact = "a.example/it's/(a)+b.c";
  const expected = {
    [`${exact}${QUERY}`]: 200,
    [`${exact}${QUERY.replace('id', 'other')}`]: 403,
    [`${exact}?id=%3Cscript%3Ealert(1)%3C/script%3E`]: 403,
    [`${exact}/more${QUERY}`]: 403,
    [`${exact}%3f/admin${QUERY}`]: 403,
    [`a.example/it's/aabxc${QUERY}`]: 403,
    [`a.example/posts/7/edit${QUERY}`]: 200,
    [`a.example/posts/%2e%2E;/admin${QUERY}`]: 403,
    [`a.example/posts${QUERY}`]: 403,
    [`a.example/any${QUERY.replace('id', 'sql%5B0%5D')}`]: 200,
    // This rule runs in the first phase, as exclusions do.
    'a.example/lines/a%0Ab': 200,
    'a.example/other/a%0Ab': 403,
    [`b.example/posts/7${QUERY}`]: 403,
  };
  const statuses = {};
  for (const url of Object.keys(expected)) {
    const slash = url.indexOf('/');
    statuses[url] = (await edge.fetch(url.slice(0, slash), url.slice(slash))).status;
  }
  expect(statuses).toEqual(expected);
});

test('the exclusions of their own events free all the text that the default level refuses', async () => {
  const { edge, gateway, siteWith } = await setUp();
  let a = siteWith('a.example', { waf_exclusions: [] }, 'medium');
  await gateway.confirmed([a]);
  async function refusedOf(samples) {
    const statuses = [];
    for (const sample of samples) statuses.push(await send(edge.httpPort, a.name, sample));
    return samples.filter((_sample, place) => statuses[place] !== 200);
  }
  const refused = await refusedOf(HELD_OUT);
  expect(refused.length).toBeGreaterThan(0);
  const requestIds = () => new Set(gateway.wafEvents.map(({ request_id }) => request_id));
  await eventually(() => expect(requestIds().size).toBe(refused.length));

  const waf_exclusions = withoutRepeats(gateway.wafEvents.map(narrowestExclusionOf));
  a = withSettings(a, { waf_exclusions });
  await gateway.confirmed([a]);
  expect(await refusedOf(refused)).toEqual([]);
});

test.for(['off', 'low'])(
  'with the WAF %s, a limit of its own holds for any request, and changes nothing else',
  async (level) => {
    const include_file = join(temporaryFolder(), 'include');
    writeFileSync(include_file, 'proxy_set_header Host $host$uri;');
    const { edge, gateway, siteWith } = await setUp({ include_file });
    await gateway.confirmed(
      [1, 3].map((mb) => siteWith(`${mb}.example`, { max_body_mb: mb }, level)),
    );

    const send = async (host: string, method: string, bytes: number, framing: object) => {
      const headers = { host, 'content-type': 'image/png', 'user-agent': 'test', ...framing };
      const sent = request({
        port: edge.httpPort,
        host: '127.0.0.1',
        path: '/a?b',
        method,
        headers,
      });
      const [response] = await once(sent.on('error', () => {}).end('x'.repeat(bytes)), 'response');
      return `${response.statusCode} ${await readText(response)}`;
    };
    for (const method of ['POST', 'PUT']) {
      for (const framing of [{}, { 'transfer-encoding': 'chunked' }]) {
        expect(await send('3.example', method, 3 * MB, framing)).toMatch(`/a?b ${3 * MB}`);
        expect(await send('3.example', method, 3 * MB + 1, framing)).toMatch(/^413 .*request id/);
        expect(await send('1.example', method, MB + 1, framing)).toMatch(/^413 .*request id/);
      }
    }
    const chunked = { ...JSON_TYPE, 'transfer-encoding': 'chunked' };
    expect((await edge.fetch('3.example', '/a?b')).body).toBe('3.example/a /a?b');
    expect((await edge.fetch('3.example', '/a?b', '{}', chunked)).body).toBe('3.example/a /a?b 2');
    const attack = await edge.fetch('3.example', '/', '{"a":"<script>alert(1)</script>"}', chunked);
    expect([attack.status, attack.body.includes(attack.requestId)]).toEqual(
      level === 'off' ? [200, false] : [403, true],
    );
    expect((await edge.fetch('1.example', '/.tidemark/stated/3', '{}', JSON_TYPE)).status).toBe(
      404,
    );
  },
);

test("the operator's limit on a path holds for a chunked body in a zone with its own limit", async () => {
  const [http_include_file, include_file] = ['http', 'server'].map((name) =>
    join(temporaryFolder(), name),
  );
  writeFileSync(
    http_include_file,
    'map $uri $login { /login all; } limit_req_zone $login zone=login:1m rate=1r/m;',
  );
  writeFileSync(include_file, 'limit_req zone=login; limit_req_status 429; root /;');
  const { edge, gateway, siteWith } = await setUp({ http_include_file, include_file });
  await gateway.confirmed([siteWith('a.example', { max_body_mb: 3 }, 'off')]);

  const chunked = { ...JSON_TYPE, 'transfer-encoding': 'chunked' };
  const post = async (path: string) => (await edge.fetch('a.example', path, '{}', chunked)).status;
  expect([await post('/login'), await post('/login'), await post('/other/')]).toEqual([
    200, 429, 200,
  ]);
  const { body } = await edge.fetch('a.example', '/etc/hostname', undefined, JSON_TYPE);
  expect(body).toBe('a.example /etc/hostname');
});

test("each zone has its own largest body, up to the edge's bound", async () => {
  const { edge, gateway, eventsOf, siteWith } = await setUp({ max_body_mb: 20 });
  const { rejected } = await gateway.confirmed([
    siteWith('usual.example'),
    siteWith('small.example', { max_body_mb: 1 }, 'off'),
    siteWith('large.example', { max_body_mb: 20 }),
    siteWith('huge.example', { max_body_mb: 21 }),
  ]);
  expect(rejected).toMatchObject([{ reason: 'max_body_mb is 21, and this edge allows 20' }]);

  const upload = (name: string, bytes: number, headers = {}) =>
    edge.fetch(`${name}.example`, '/', 'x'.repeat(bytes), {
      'content-type': 'image/png',
      ...headers,
    });
  expect((await upload('large', 17 * MB)).body).toBe(`large.example / ${17 * MB}`);
  expect((await upload('small', MB)).status).toBe(200);
  const chunked = { 'transfer-encoding': 'chunked' };
  for (const answer of [await upload('usual', 17 * MB), await upload('small', MB + 1, chunked)]) {
    expect(answer).toMatchObject({ status: 413, body: expect.stringContaining(answer.requestId) });
  }

  const text = JSON.stringify({ text: 'a'.repeat(2 * MB) });
  const uninspected = await edge.fetch('large.example', '/import', text, JSON_TYPE);
  expect(uninspected.status).toBe(413);
  const waf_exclusions = (await eventsOf(uninspected.requestId)).map(narrowestExclusionOf);
  await gateway.confirmed([siteWith('large.example', { waf_exclusions })]);
  expect((await edge.fetch('large.example', '/import', text, JSON_TYPE)).status).toBe(200);
});
