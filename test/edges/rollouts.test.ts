import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '@tidemark/embedded';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startForTest } from '../agent/folder-node.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { realEdge, startOrigin } from './real-edge.ts';

/** An ordinary request, which only the highest WAF level takes for an attack. */
const SEARCH = '/?next=https%3A%2F%2Fpartner.example%2F';
const VISIT_EVERY_MS = 40;

type Edge = Awaited<ReturnType<typeof realEdge>>;

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const ctl = (words: string) => runCommand(['ctl', ...words.split(' ')], stack.ctlEnv);

/** What one visitor gets: the address, then the status and which origin path served the page. */
async function visit(edge: Edge, zone: string): Promise<string> {
  const address = await edge.lookUp(`www.${zone}`);
  const fetchPage = () =>
    edge.fetch(`www.${zone}`, SEARCH).catch((error) => ({ status: error.code, body: '' }));
  const first = await fetchPage();
  // An old worker says 421 once its site has changed, and a browser then asks once more.
  const { status, body } = first.status === 421 ? await fetchPage() : first;
  return [address, status, ...(/\/(?:old|new)\b/.exec(body) ?? [])].join(' ');
}

/** Visits each edge steadily. The function that it returns stops, and gives what each answered. */
function startVisitors(edges: Edge[], zone: string) {
  let isStopped = false;
  const visiting = edges.map(async (edge) => {
    const answers = new Set<string>();
    while (!isStopped) {
      answers.add(await visit(edge, zone));
      await sleep(VISIT_EVERY_MS);
    }
    return [...answers];
  });
  const stop = () => {
    isStopped = true;
    return Promise.all(visiting);
  };
  onTestFinished(async () => void (await stop()));
  return stop;
}

/** Three edges that serve one proxied zone to visitors. The first is the canary. */
async function startSite(pool: string) {
  const [zone, origin] = [`${pool}.example`, await startOrigin()];
  const records = [{ name: 'www', type: 'A', content: ['192.0.2.1'] }];
  const settings = { origin: `${origin}/old`, waf_level: 'low' } as const;
  const params = { org: stack.org, zone };

  const edges: Edge[] = [];
  for (const number of [1, 2, 3]) {
    const edge = await realEdge();
    const body = { name: `${pool}-${number}`, pool };
    const { token } = await stack.operator.call('createNode', { body });
    startForTest({ url: stack.url, token, ...edge.settings });
    edges.push(edge);
  }
  await stack.operator.call('moveNode', { params: { node: `${pool}-1` }, body: { canary: true } });
  await stack.client.call('createZone', {
    params,
    body: { name: zone, pools: [pool], records, settings },
  });
  await eventually(async () => {
    const answer = await stack.client.call('getPropagation', { params, query: { wait: 10 } });
    expect(answer.summary.converged).toBe(edges.length);
  });
  return {
    zone,
    origin,
    edges,
    stopVisitors: startVisitors(edges, zone),
    visitAll: () => Promise.all(edges.map((edge) => visit(edge, zone))),
    version: async () => (await stack.client.call('getZone', { params })).version,
    lastRollout: async () => (await stack.client.call('listRollouts', { params })).items[0],
  };
}

const BEFORE = '192.0.2.1 200 /old';

test('a failing origin reaches only the canary, and is gone when the command exits', async () => {
  const site = await startSite('origin');
  const dead = `http://127.0.0.1:${await freePort()}`;
  const { code, stdout } = await ctl(
    `zones set ${site.zone} origin=${dead} --yes --rollout --wait`,
  );

  expect(await site.visitAll()).toEqual([BEFORE, BEFORE, BEFORE]);
  expect(await site.stopVisitors()).toEqual([[BEFORE, '192.0.2.1 502'], [BEFORE], [BEFORE]]);
  expect(stdout).toContain('✗ origin-1: GET / gave 502; it gave 200 before');
  expect(stdout).toMatch(/Withdrawn from origin-1 in .*The other 2 nodes never had it\./);
  expect([code, await site.version()]).toEqual([5, 1]);
});

test("a WAF level that blocks the site's visitors, but not its check, is stopped by their traffic", async () => {
  const site = await startSite('waf');
  const { code, stdout } = await ctl(
    `zones set ${site.zone} waf_level=high --yes --rollout --wait`,
  );

  expect(await site.visitAll()).toEqual([BEFORE, BEFORE, BEFORE]);
  expect(await site.stopVisitors()).toEqual([[BEFORE, '192.0.2.1 403'], [BEFORE], [BEFORE]]);
  expect(stdout).toMatch(/✗ (\d+) of \1 requests were blocked by the WAF, against 0 of \d+/);
  expect(await site.lastRollout()).toMatchObject({
    wave: 1,
    waves: [{ gates: { checks: { result: 'passed' }, traffic: { result: 'failed' } } }, {}, {}],
  });
  expect([code, await site.version()]).toEqual([5, 1]);
});

test('a good origin and a good record complete with no failed request or query', async () => {
  const site = await startSite('good');
  const plan = '--yes --rollout=1,2 --bake 1s --wait';
  const [withOrigin, withBoth] = ['192.0.2.1 200 /new', '192.0.2.2 200 /new'];

  const origin = await ctl(`zones set ${site.zone} origin=${site.origin}/new ${plan}`);
  expect(await site.visitAll()).toEqual([withOrigin, withOrigin, withOrigin]);
  const record = await ctl(`records set ${site.zone} www/A content=192.0.2.2 ${plan}`);
  expect(await site.visitAll()).toEqual([withBoth, withBoth, withBoth]);

  const answers = (await site.stopVisitors()).flat();
  expect(new Set(answers)).toEqual(new Set([BEFORE, withOrigin, withBoth]));
  expect(origin).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Wave 2 of 2.*✓ good-.*gave 200/s),
  });
  expect(record).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Completed as version 3'),
  });
});

test('real mistakes of origin are aborted', async () => {
  const site = await startSite('mistakes');
  const rollOut = async (origin: string) => {
    const { code, stdout } = await ctl(
      `zones set ${site.zone} origin=${origin} --yes --rollout --wait`,
    );
    expect(code, stdout).toBe(5);
    return stdout;
  };

  const onlyHome = await startOrigin((path) => (path === '/' ? 200 : 404));
  expect(await rollOut(onlyHome)).toMatch(
    /✗ (\d+) of \1 requests got another 4xx, against 0 of \d+/,
  );

  const looping = createServer(({ headers, url }, response) => {
    response
      .writeHead(301, { location: `http://${headers.host}${url}`, 'set-cookie': 'a=1' })
      .end();
  });
  await once(looping.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void looping.close().closeAllConnections());
  expect(await rollOut(`http://127.0.0.1:${looping.address().port}`)).toContain(
    '301 begins a loop of redirects',
  );

  expect(await rollOut('')).toContain('✗ mistakes-1: GET / gave 421; it gave 200 before');

  const dead = `origin=http://127.0.0.1:${await freePort()}`;
  const ofHost = await ctl(`hosts set ${site.zone} api ${dead} --yes --rollout --wait --check /`);
  expect(ofHost).toMatchObject({
    code: 5,
    stdout: expect.stringContaining('GET api.mistakes.example/ gave 502'),
  });
  expect(await site.version()).toBe(1);
});

test('a change of records passes no web check, and a DNS check can stop it', async () => {
  const site = await startSite('mail');
  await ctl(`records set ${site.zone} @/MX content=10\tmx.example.net --yes --wait`);
  const remove = `records delete ${site.zone} @/MX --yes --rollout=1 --bake 2s --wait`;
  expect(await ctl(`${remove} --check @/MX`)).toMatchObject({
    code: 5,
    stdout: expect.stringContaining('mail.example/MX is not answered (there is no such record)'),
  });

  const toAlias = `records set ${site.zone} smtp/CNAME content=www --yes --rollout --wait --check smtp/MX`;
  expect((await ctl(toAlias)).code).toBe(5);

  const gates = async () => (await site.lastRollout()).waves[0].gates;
  await ctl(
    `records set ${site.zone} www/A content=192.0.2.2 --yes --rollout=1 --bake 0s --wait --check www/A`,
  );
  expect((await gates()).checks).toEqual({
    result: 'passed',
    detail: 'mail-1: www.mail.example/A is answered',
  });

  expect((await ctl(`${remove} --check /`)).code).toBe(0);
  const unrelated = {
    result: 'skipped',
    detail: expect.stringContaining('says nothing of the change'),
  };
  expect(await gates()).toMatchObject({ checks: unrelated, traffic: { result: 'skipped' } });
});

test('a scanner on the canary aborts nothing', async () => {
  const site = await startSite('scanned');
  const rollout = ctl(`zones set ${site.zone} max_body_mb=20 --yes --rollout=1 --bake 5s --wait`);
  await eventually(async () => expect((await site.lastRollout()).waves[0].confirmed).toBe(1));
  const scanner = { host: '127.0.0.1', port: site.edges[0].httpPort, localAddress: '127.0.0.9' };
  for (let count = 0; count < 100; count++) {
    const [response] = await once(
      get({ ...scanner, path: '/.env', headers: { host: site.zone } }),
      'response',
    );
    expect(response.resume().statusCode).toBe(403);
  }
  expect((await rollout).code).toBe(0);
  expect((await site.lastRollout()).waves[0].gates.traffic).toMatchObject({
    result: 'passed',
    detail: expect.stringMatching(/; 4 of \d+ requests were blocked/),
  });
});
