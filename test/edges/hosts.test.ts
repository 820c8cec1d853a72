import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { temporaryFolder } from '../agent/folder-node.ts';
import { healthCheck } from '../agent/health-check.ts';
import { sceneOn } from '../certificates/scene.ts';
import { useFleet } from '../outside/scene.ts';
import { eventually } from '../support/processes.ts';
import { edgeClients, INJECTION, startOrigin } from './real-edge.ts';
import { answerTo, post } from './waf/requests.ts';
import { WEBDAV } from './waf/webdav.ts';

const { stack, ctl } = useFleet();
const { startNode, createSite } = sceneOn(stack);

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

function startBalancer(port: number) {
  const balancer = createServer((incoming, outgoing) => {
    const headers = {
      ...incoming.headers,
      'x-forwarded-for': '203.0.113.7',
      'x-forwarded-proto': 'https',
    };
    const options = {
      host: '127.0.0.1',
      port,
      method: incoming.method,
      path: incoming.url,
      headers,
    };
    incoming.pipe(
      request(options, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  });
  return listening(balancer);
}

async function apply(words: string) {
  const { code, output } = await ctl(`${words} --yes --wait`);
  expect(code, output).toBe(0);
  return output;
}

test('a site with an API origin, a DNS-only host and WebDAV works behind a balancer', async () => {
  const access_log = join(temporaryFolder(), 'access.log');
  const edge = await startNode('site', 'site', ({ nsd, nginx }) => ({
    nsd,
    nginx: { ...nginx, trusted_proxies: ['127.0.0.1'], access_log },
  }));
  const origin = await startOrigin();
  await createSite('site.example', 'site', `${origin}/site`, ['www', 'mail', '*']);
  await apply(`hosts set site.example api origin=${origin}/api`);
  await apply('hosts set site.example mail proxy=false');
  await apply('hosts set site.example *.lab proxy=false');
  await apply(`hosts set site.example demo.lab origin=${origin}/demo`);

  const port = await startBalancer(edge.httpPort);
  const visitor = edgeClients(0, port);
  const visit = async (host: string) => {
    const { status, body } = await visitor.fetch(`${host}.site.example`);
    return status === 200 ? body.split(' ')[1] : status;
  };
  const hosts = ['www', 'api', 'other', 'mail', 'x.lab', 'demo.lab'];
  expect(await Promise.all(hosts.map(visit))).toEqual([
    '/site/',
    '/api/',
    '/site/',
    421,
    421,
    '/demo/',
  ]);
  expect(await edge.lookUp('mail.site.example')).toBe('192.0.2.1');
  expect((await ctl('hosts list site.example')).stdout).toMatch(/mail +\(not proxied\)/);

  const refused = [];
  for (const sample of WEBDAV) {
    const { status, requestId } = await answerTo(port, 'www.site.example', sample);
    if (status !== 200) refused.push(await describeRefusal(sample.name, requestId));
  }
  expect(refused).toEqual([]);
  for (const [type, body, expected] of [
    ['application/x-www-form-urlencoded', "<a><!-- &id=1' OR '1'='1& --></a>", 400],
    ['application/x-www-form-urlencoded', "<a><!--;id=1' OR '1'='1;--></a>", 400],
    ['application/x-www-form-urlencoded', "id=1' OR '1'='1", 400],
    ['', "<a>1' OR '1'='1</a>", 403],
    ['text/calendar', 'SUMMARY:<script>alert(1)</script>', 403],
  ] as const) {
    const attack = post(body, type, body, { method: 'REPORT' });
    expect((await answerTo(port, 'www.site.example', attack)).status, body).toBe(expected);
  }

  const { status, requestId } = await visitor.fetch('api.site.example', INJECTION);
  expect(status).toBe(403);
  const line = new RegExp(`^203.0.113.7 .* 403 .* api.site.example ${requestId} `, 'm');
  await eventually(() => expect(readFileSync(access_log, 'utf8')).toMatch(line));

  await apply('hosts unset site.example api');
  expect(await visit('api')).toBe('/site/');
  expect(await apply('zones set site.example origin=')).toContain(
    'Edges will stop proxying site.example',
  );
  expect([await visit('www'), await visit('demo.lab')]).toEqual([421, '/demo/']);
});

function describeRefusal(name: string, request_id: string) {
  const params = { org: stack().org, zone: 'site.example' };
  return eventually(async () => {
    const { items } = await stack().client.call('listWafEvents', { params, query: { request_id } });
    expect(items).not.toEqual([]);
    return `${name}: ${items.map(({ rule, field }) => `${rule} ${field}`).join(', ')}`;
  }, 5000);
}

test('an origin with a certificate for each site is asked by the name in Host, and a bucket by its own', async () => {
  const names = ['www.names.example', 'shop.names.example', '*.names.example', 'localhost'];
  const issuer = await issueCertificate('Origins');
  const issued = await Promise.all(
    names.map((name) => issueCertificate(name, { names: [name], issuer })),
  );
  const certificates = issued.map(({ certificatePem: cert, keyPem: key }) => ({ cert, key }));
  const origin_ca_file = join(temporaryFolder(), 'ca.pem');
  writeFileSync(origin_ca_file, issuer.certificatePem);
  const SNICallback = (name, done) =>
    done(null, createSecureContext(certificates[names.indexOf(name)] ?? certificates[2]));
  // As Apache does.
  const port = await listening(
    createSecureServer({ SNICallback }, ({ headers: { host }, socket }, response) => {
      response.writeHead(host.split(':')[0] === socket.servername ? 200 : 421).end(host);
    }),
  );
  const edge = await startNode('names', 'names', ({ nginx }) => ({
    nginx: { ...nginx, origin_ca_file },
  }));
  await createSite('names.example', 'names', `https://localhost:${port}`, ['www', 'shop', '*']);
  const visit = async (host: string) => {
    const { status, body } = await edge.fetch(host);
    return status === 200 ? body : status;
  };
  expect(await visit('www.names.example')).toBe(421);

  await apply('zones set names.example origin_sni=visitor');
  for (let round = 0; round < 4; round++) {
    for (const host of [
      'www.names.example',
      'shop.names.example:8080',
      'a.names.example',
      'b.names.example',
    ]) {
      expect(await visit(host)).toBe(host);
    }
  }
  await apply('zones set names.example origin_sni=origin origin_host=origin');
  expect(await visit('www.names.example')).toBe(`localhost:${port}`);
});

test.each([1, 2, 70])('one allow frees a request that matches in %i fields', async (count) => {
  const pool = `allow${count}`;
  const edge = await startNode(pool, pool, ({ nginx }) => ({ nginx }));
  await createSite(`${pool}.example`, pool, await startOrigin());
  const form = (names: string[]) =>
    post(
      'form',
      'application/x-www-form-urlencoded',
      names.map((name) => `${name}=%3Cscript%3Ealert(1)%3C/script%3E`).join('&'),
    );
  const send = (names: string[]) => answerTo(edge.httpPort, `${pool}.example`, form(names));
  const fields = Array.from({ length: count }, (_, place) => `f${place}`);
  const { status, requestId } = await send(fields);
  expect(status).toBe(403);
  await eventually(async () => {
    expect((await ctl(`waf events ${pool}.example --request-id ${requestId}`)).stdout).toContain(
      '941',
    );
  });
  await apply(`waf allow ${pool}.example --request-id ${requestId}`);
  expect((await send(fields)).status).toBe(200);
  // Several fields can only be freed with their path.
  expect((await send(['other'])).status).toBe(count === 1 ? 403 : 200);
});

const FORM = 'application/x-www-form-urlencoded';
const SQL = encodeURIComponent("1' OR '1'='1' --");
const SCRIPT = '%3Cscript%3Ealert(1)%3C/script%3E';
const TRAVERSAL = encodeURIComponent('../../x');
test.each([
  post('sql', FORM, `a=${SQL}&b=${SQL}`),
  post('sql-twice', FORM, `a=${SQL}&b=${SQL}&a=${SQL}`, { path: `/submit?a=${SQL}` }),
  post('sql-apart', FORM, `a=${SQL}&x=1&b=${SQL}&y=2&c=${SQL}`),
  post('sql-cookie', FORM, `a=${SQL}`, { headers: { cookie: `a=${SQL}` } }),
  post('sql-name', FORM, `a=${SQL}&${SQL}=1`),
  post('traversal', FORM, `a=${TRAVERSAL}&b=${TRAVERSAL}`),
  post('node', FORM, 'a=String.fromCharCode&b=String.fromCharCode'),
  post('mixed', FORM, `a=${SQL}&b=${SCRIPT}&c=${SQL}&d=${TRAVERSAL}`),
  post('unparsable', 'application/json', '{"a":', { path: `/submit?q=${SCRIPT}` }),
  post('fragment', FORM, `a=${SCRIPT}`, { path: '/submit?q=1#top' }),
])('one allow frees the whole request: $name', async (sample) => {
  const [pool, zone] = [sample.name, `${sample.name}.example`];
  const edge = await startNode(pool, pool, ({ nginx }) => ({ nginx }));
  await createSite(zone, pool, await startOrigin());
  const { status, requestId } = await answerTo(edge.httpPort, zone, sample);
  expect(status).toBeOneOf([400, 403]);
  await eventually(() => apply(`waf allow ${zone} --request-id ${requestId}`));
  expect((await answerTo(edge.httpPort, zone, sample)).status).toBe(200);
});

test('the http block takes an include, and the agent has metrics', async () => {
  const folder = temporaryFolder();
  const [http_include_file, include_file] = [
    join(folder, 'http.conf'),
    join(folder, 'server.conf'),
  ];
  writeFileSync(http_include_file, 'map $host $own_status { default teapot; }');
  writeFileSync(include_file, 'location = /own { return 200 $own_status; }');
  const health = await healthCheck();
  const edge = await startNode('own', 'own', ({ nginx }) => ({
    health_listen: health.listen,
    nginx: { ...nginx, http_include_file, include_file },
  }));
  await createSite('own.example', 'own', await startOrigin());
  expect((await edge.fetch('own.example', '/own')).body).toBe('teapot');
  const scrape = async () => (await fetch(`http://${health.listen}/metrics`)).text();
  expect(await scrape()).toMatch(/^tidemark_agent_zones 1$/m);
  expect(await scrape()).toMatch(/^tidemark_agent_failing 0$/m);

  writeFileSync(http_include_file, 'no_such_directive on;');
  await eventually(async () => expect(await scrape()).toMatch(/^tidemark_agent_failing 1$/m));
  await eventually(async () => {
    const fleet = await stack().operator.call('getFleet', { query: { node: 'own' } });
    expect(JSON.stringify(fleet.nodes)).toMatch(/"nginx.http_include_file: .*no_such_directive/);
  });
  expect((await edge.fetch('own.example', '/own')).body).toBe('teapot');
});
