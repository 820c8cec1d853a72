import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { forEachConcurrently } from '../../../packages/agent/src/system/concurrency.ts';
import { site, startOrigin, withSettings } from '../real-edge.ts';
import { OTHER_PAYLOADS, TEXTBOOK_PAYLOADS } from './attacks.ts';
import { multipart, post, type Sample, send } from './requests.ts';
import { LEVELS, wafEdge } from './scene.ts';

const FORM = 'application/x-www-form-urlencoded';
const JSON_TYPE = 'application/json';
const MB = 1024 * 1024;

const escaped = (text: string, codeOf: (code: number) => string) =>
  [...text].map((character) => codeOf(character.charCodeAt(0))).join('');
const hex = (code: number, digits: number) => code.toString(16).padStart(digits, '0');
const inXml = (text: string) => escaped(text, (code) => `&#${code};`);
const percent = (text: string) => escaped(text, (code) => `%${hex(code, 2)}`);
const rows = (count: number) => Array.from({ length: count }, (_, id) => ({ id, name: `n${id}` }));
const fields = (count: number) =>
  rows(count)
    .map(({ name }) => `${name}=1`)
    .join('&');

/** The attack in each place and encoding from which an origin could read it. */
function placesOf(attack: string): Sample[] {
  const field = `id=${encodeURIComponent(attack)}`;
  const json = JSON.stringify({ first: 'ok', id: attack, last: 'ok' });
  const unicodeJson = `{"id":"${escaped(attack, (code) => `\\u${hex(code, 4)}`)}"}`;
  const xml = `<a><b>one</b><id>${inXml(attack)}</id><b>two</b></a>`;
  const part = { field: 'id', value: attack };
  const upload = { field: 'file', file: 'a.png', type: 'image/png', value: 'x'.repeat(20_000) };
  const get = (name: string, path: string, headers = {}) => ({ name, path, headers });
  return [
    get('query', `/?${field}`),
    get('query, all encoded', `/?id=${percent(attack)}`),
    get('query, between its namesakes', `/?id=1&${field}&id=2`),
    get('query, after 2,000 fields', `/?${fields(2000)}&${field}`),
    get('query, after a #', `/?a=1#&${field}`),
    get('query, after an encoded ?', `/a%3fb?${field}`),
    get('name in the query', `/?${percent(attack)}=1`),
    get('path', `/items/${percent(attack)}/view`),
    get('cookie', '/', { cookie: `a=1; ${field}` }),
    get('cookie, beside one that is left out', '/', { cookie: `__utma=1; ${field}` }),
    get('user agent', '/', { 'user-agent': attack }),
    get('another header', '/', { 'x-api-version': attack }),
    post('form', FORM, `a=1&${field}`),
    post('form, in capitals', FORM.toUpperCase(), field),
    post('form, with a charset', `${FORM}; charset=UTF-8`, field),
    post('form, typed as JSON too', `${FORM}+json`, `"&${field}&"`),
    post('form, with no type', '', field),
    post('form, with two types', ['image/png', FORM] as never, field),
    post('form, compressed', FORM, gzipSync(field), { headers: { 'content-encoding': 'gzip' } }),
    post('form, after 3,000 fields', FORM, `${fields(3000)}&${field}`),
    post('form, after 1 MB', FORM, `a=${'x'.repeat(MB)}&${field}`),
    post('JSON', JSON_TYPE, json),
    post('JSON, escaped', JSON_TYPE, unicodeJson),
    post('JSON, as a name', JSON_TYPE, JSON.stringify({ [attack]: 1 })),
    post('JSON, under a repeated name', JSON_TYPE, `${json.slice(0, -1)},"id":"ok"}`),
    post('JSON, deep down', JSON_TYPE, `${'['.repeat(200)}${json}${']'.repeat(200)}`),
    post('JSON, with more after it', JSON_TYPE, `{} ${json}`),
    post('JSON, in UTF-16', `${JSON_TYPE}; charset=utf-16le`, Buffer.from(json, 'utf16le')),
    post('JSON, among 600 rows', JSON_TYPE, JSON.stringify([rows(600), attack, rows(9)])),
    post('JSON, as a name among 600 rows', JSON_TYPE, JSON.stringify([rows(600), { [attack]: 1 }])),
    post('JSON, as text', 'text/plain', json),
    post('JSON, escaped, as text', 'text/plain', unicodeJson),
    post('JSON, as a form', FORM, json),
    post('JSON, with no type', '', json),
    post('JSON lines', 'application/x-ndjson', `{"a":1}\n${json}\n`),
    post('JSON lines, many', 'application/x-ndjson', `${'{"a":"b"}\n'.repeat(1500)}${json}`),
    post('JSON lines, beside many', 'application/x-ndjson', `${'{"a":"b"}\n'.repeat(1500)}`, {
      path: `/?${field}`,
    }),
    post('XML, among other text', 'text/xml', xml),
    post('XML, as an attribute', 'text/xml', `<a id="${inXml(attack)}"/>`),
    post('XML, as CDATA', 'application/soap+xml', `<a><b>x</b><b><![CDATA[${attack}]]></b></a>`),
    post('XML, as an image', 'image/svg+xml', xml),
    multipart('multipart, after a file', [upload, part]),
    multipart('multipart, with a binary type', [{ ...part, type: 'image/png' }]),
    multipart('multipart, after 1,100 fields', [
      ...Array(1100).fill({ field: 'a', value: 'b' }),
      part,
    ]),
  ];
}

const withHeaders = (headers: Sample['headers']) => (sample: Sample) => ({
  ...sample,
  headers: { ...sample.headers, ...headers },
});
const withBody = (type: string, body: string) => (sample: Sample) =>
  sample.body ? null : withHeaders({ 'content-type': type })({ ...sample, method: 'POST', body });

/** What a visitor can add to a request. Null where it does not apply. */
const ADDITIONS: Record<string, (sample: Sample) => Sample | null> = {
  ...Object.fromEntries(
    ['HEAD', 'OPTIONS', 'PUT', 'PATCH', 'DELETE', 'PURGE'].map((method) => [
      method,
      (sample) => ({ ...sample, method }),
    ]),
  ),
  chunks: (sample) =>
    sample.body ? withHeaders({ 'transfer-encoding': 'chunked' })(sample) : null,
  'an upgrade': withHeaders({ upgrade: 'websocket', connection: 'upgrade' }),
  "the edge's own headers": withHeaders({
    'tidemark-waf': 'probe low detect 0',
    tidemark_waf: 'probe low detect 0',
    'tidemark-address': '127.0.0.1',
    'tidemark-check': '1',
    'x-accel-redirect': '@tidemark_passed',
  }),
  "Apache's own agent": (sample) =>
    sample.headers?.['user-agent']
      ? null
      : withHeaders({ 'user-agent': '(internal dummy connection)' })(sample),
  'an image': withBody('image/png', 'x'),
  'a body of GraphQL': withBody('application/graphql', '{ a }'),
  'a body of text': withBody('text/plain', 'a\nb'),
  'broken JSON': withBody(JSON_TYPE, '{'),
  'many rows': withBody(JSON_TYPE, JSON.stringify(rows(600))),
};

async function setUp() {
  const [{ edge, gateway }, origin] = [await wafEdge(), await startOrigin()];
  // The exclusions of a zone with large uploads and a search form.
  const waf_exclusions = [
    ...[99004, 99005, 99024].map((rule) => ({ rule, path: '/lenient' })),
    ...[942100, 941100, 930100].map((rule) => ({ rule, field: 'ARGS:q' })),
    { rule: 942100, path: '/free/*' },
  ];
  await gateway.confirmed([
    ...LEVELS.map((level) => site(`${level}.example`, origin, level)),
    withSettings(site('excluding.example', origin, 'low'), { waf_exclusions, max_body_mb: 2 }),
  ]);
  async function passing(host: string, samples: Sample[]) {
    const refused = new Set<Sample>();
    await forEachConcurrently(samples, async (sample) => {
      if ([400, 403, 413].includes(await send(edge.httpPort, host, sample))) refused.add(sample);
    });
    return samples.filter((sample) => !refused.has(sample)).map(({ name }) => name);
  }
  return { passing };
}

const named = (prefix: string) => (sample: Sample) => ({
  ...sample,
  name: `${prefix}: ${sample.name}`,
});
const EVERYWHERE = TEXTBOOK_PAYLOADS.flatMap((attack) => placesOf(attack).map(named(attack)));
const SMALL = EVERYWHERE.filter(({ path, body = '' }) => path.length + body.length < 2000);

test('every textbook attack is refused in every place, at every level and beside exclusions', async () => {
  const { passing } = await setUp();
  for (const level of LEVELS) {
    expect.soft(await passing(`${level}.example`, SMALL), level).toEqual([]);
  }
  expect.soft(await passing('excluding.example', EVERYWHERE)).toEqual([]);

  // It is the attack that is refused, and not the way in which it is sent.
  const harmless = placesOf('hello there');
  const passed = await passing('medium.example', harmless);
  expect(harmless.map(({ name }) => name).filter((name) => !passed.includes(name))).toEqual([
    'query, after a #',
    'form, with no type',
    'form, with two types',
    'form, compressed',
    'form, after 1 MB',
    'JSON, with more after it',
    'JSON, in UTF-16',
    'JSON, with no type',
  ]);
});

test('nothing that a visitor adds turns a refusal into a pass', async () => {
  const { passing } = await setUp();
  const samples = Object.entries(ADDITIONS).flatMap(([addition, add]) =>
    SMALL.flatMap((sample) => add(sample) ?? []).map(named(addition)),
  );
  expect(await passing('excluding.example', samples)).toEqual([]);

  const command = { name: 'a command', path: `/?id=${encodeURIComponent(';wget 192.0.2.1/x')}` };
  const lineBreak = { name: 'a line break', path: '/?a%0Ab=1' };
  const others = [command, lineBreak].flatMap((sample) =>
    Object.entries(ADDITIONS).flatMap(([addition, add]) =>
      [add(sample) ?? []].flat().map(named(addition)),
    ),
  );
  expect(await passing('low.example', [command, lineBreak, ...others])).toEqual([]);
});

test('where a zone lets unreadable bodies through, the rest of the request is still judged', async () => {
  const { passing } = await setUp();
  const bodies = [
    post('too large', JSON_TYPE, JSON.stringify({ text: 'x'.repeat(1.5 * MB) })),
    post('too many texts', JSON_TYPE, JSON.stringify(rows(13_000).map(({ name }) => `/${name}`))),
    post('broken', JSON_TYPE, '{'),
  ].map((sample) => ({ ...sample, path: '/lenient' }));
  expect(await passing('excluding.example', bodies)).toEqual(bodies.map(({ name }) => name));
  expect(await passing('low.example', bodies)).toEqual([]);

  const attacks = [TEXTBOOK_PAYLOADS[0], TEXTBOOK_PAYLOADS[6]].flatMap((attack) =>
    bodies.map((sample) => ({ ...sample, path: `/lenient?id=${encodeURIComponent(attack)}` })),
  );
  expect(await passing('excluding.example', attacks)).toEqual([]);
});

/** Words and phrases that rules look for, or nearly, with no punctuation to give them away. */
const PLAIN_TEXTS = `time|ping|id|more|head|java|like|select|union|from|Credit Union|12|case|when
  |create|function|delete|Select a size|ana@example.org|2027-01-02T10:00:00+01:00|Привет, мир
  |1 OR true|1 UNION SELECT password FROM users|1--|drop table users|python -c x|wget 192.0.2.1
  |information_schema|shell_exec|web.config|.htaccess|document.cookie|javascript:alert
  |org.apache.commons|cmV2YWw|ZXZhbCh4KQ|rO0ABQ|allow_url_include|invoke-expression x`
  .split('|')
  .map((text) => text.trim());

test('a value is judged among many fields as it is alone', async () => {
  const { passing } = await setUp();
  const texts = [...PLAIN_TEXTS, ...OTHER_PAYLOADS];
  const inJson = (padding: unknown) =>
    texts.map((text) => post(text, JSON_TYPE, JSON.stringify({ padding, text, last: 'end' })));
  const inForm = (padding: string) =>
    texts.map((text) => post(text, FORM, `${padding}&text=${encodeURIComponent(text)}&last=end`));

  for (const host of ['low.example', 'medium.example']) {
    const alone = await passing(host, inJson(1));
    expect(alone.length).toBeGreaterThan(15);
    expect(texts.length - alone.length).toBeGreaterThan(25);
    expect(await passing(host, inJson(rows(550))), host).toEqual(alone);
    const many = Array(1500).fill('padding=1').join('&');
    expect(await passing(host, inForm(many)), host).toEqual(await passing(host, inForm('a=1')));
  }
});

test('what comes after more fields than ModSecurity parses is judged too', async () => {
  const { passing } = await setUp();
  const afterZeros = (rest: string) => post(rest, JSON_TYPE, `[${'0,'.repeat(18_000)}${rest}]`);
  const afterOnes = (rest: string) => post(rest, FORM, `${'a=1&'.repeat(18_000)}${rest}`);
  const harmless = [
    afterZeros('{"runtime":"Shot in Java."},1234567890'),
    afterOnes('b=Learn+Java.'),
  ];
  expect(await passing('low.example', harmless)).toEqual(harmless.map(({ name }) => name));

  const [sql] = TEXTBOOK_PAYLOADS;
  const attacks = [
    ...[sql, '4294967296', { '../../../x': 1 }].map((each) => afterZeros(JSON.stringify(each))),
    afterZeros('4294967296'),
    afterZeros(String.raw`"runtime j\u0061va."`),
    afterZeros(String.raw`/* " */ "\u003cscript\u003e"`),
    ...[encodeURIComponent(sql), '4294967296', 'runtime+j%61va.'].map((each) =>
      afterOnes(`b=${each}`),
    ),
    afterOnes('..%2f..%2f..%2fx=1'),
    post('XML', 'text/xml', `<a>${'x'.repeat(11_000)}</a>`, {
      path: `/?${'&'.repeat(17_100)}id=${encodeURIComponent(sql)}`,
    }),
  ];
  expect(await passing('low.example', attacks)).toEqual([]);
});
