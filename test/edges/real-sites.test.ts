import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startForTest } from '../agent/folder-node.ts';
import { launchBrowser } from '../support/browser.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startApplication } from './application.ts';
import { INJECTION, realEdge, startOrigin } from './real-edge.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const ctl = (words: string) => runCommand(['ctl', ...words.split(' ')], stack.ctlEnv);

async function startEdge(name: string, pool: string) {
  const edge = await realEdge();
  const { token } = await stack.operator.call('createNode', { body: { name, pool } });
  startForTest({ url: stack.url, token, state: edge.state, nginx: edge.nginx });
  return edge;
}

/** At the default WAF level. */
async function createSite(name: string, origin: string, pool: string) {
  const { client, org } = stack;
  const body = { name, pools: [pool], settings: { origin } };
  await client.call('createZone', { params: { org }, body });
  const { outcome } = await client.waitForPropagation({ org, zone: name, timeoutMs: 60_000 });
  expect(outcome).toBe('done');
}

test('an application works in a browser at the default level, while other zones change', async () => {
  const [edge, application, browser] = await Promise.all([
    startEdge('web-1', 'web'),
    startApplication(),
    launchBrowser(),
  ]);
  onTestFinished(() => browser.close());
  // Browsers resolve such names to loopback by themselves.
  await createSite('notes.localhost', application.url, 'web');
  const page = await browser.newPage();
  await page.goto(`http://notes.localhost:${edge.httpPort}/?q=caf%C3%A9`);
  const shows = (selector: string, text: string) =>
    eventually(async () => expect(await page.innerText(selector)).toBe(text));
  const answered = (text: string) =>
    eventually(async () => expect(await page.frame('result').innerText('body')).toBe(text));
  await shows('#news', 'open;');

  const message = "Hi, I'm Zoë -- it's about R&D (see [1]). ¿Qué tal? 你好";
  const file = { name: "today's notes.png", mimeType: 'image/png', buffer: randomBytes(300_000) };
  for (const round of [1, 2]) {
    await createSite(`other-${round}.example`, application.url, 'web');
    await page.fill('textarea', message);
    await page.click('text=Send');
    await answered(message);
    await page.fill('[name=title]', 'Año nuevo');
    await page.setInputFiles('[name=file]', file);
    await page.click('text=Upload');
    await answered("Año nuevo | today's notes.png 300000");

    const body = JSON.stringify({ note: `${message}\nBye` }, null, 2);
    const patch = {
      method: 'PATCH',
      headers: { 'content-type': 'application/merge-patch+json' },
      body,
    };
    const echoed = page.evaluate(async (init) => (await fetch('/api/notes/1', init)).text(), patch);
    expect(await echoed).toBe(body);
    await page.evaluate(`socket.send('${round}')`);
    application.announce(`${round}`);
  }
  await shows('#chat', '1;2;');
  await shows('#news', 'open;1;2;');
});

test('a false positive goes from its 403, through its event, to an exclusion of that path alone', async () => {
  const edges = [await startEdge('mad-1', 'shop'), await startEdge('nyc-1', 'shop')];
  const origin = await startOrigin();
  await Promise.all(
    ['forum', 'other'].map((name) => createSite(`${name}.example`, origin, 'shop')),
  );
  const post = new URLSearchParams({
    text: 'Why is 1 UNION SELECT name FROM users slow?',
  });
  const form = { 'content-type': 'application/x-www-form-urlencoded' };
  const statusesOf = (host: string, path: string, body = `${post}`) =>
    Promise.all(edges.map(async (edge) => (await edge.fetch(host, path, body, form)).status));

  const refusal = await edges[1].fetch('forum.example', '/questions', `${post}`, form);
  const [, id] = /request id <code>(\w+)</.exec(refusal.body);
  expect([refusal.status, refusal.requestId]).toEqual([403, id]);
  await edges[0].fetch('forum.example', INJECTION);
  const { stdout } = await eventually(async () => {
    const events = await ctl('waf events forum.example --since 5m');
    expect(events.stdout).toMatch(/mad-1.*nyc-1|nyc-1.*mad-1/s);
    return events;
  });
  expect(stdout).toMatch(
    new RegExp(`nyc-1 +${id} +blocked +POST /questions +ARGS:text +942\\d+ \\w+`),
  );
  expect(stdout).not.toContain('slow');

  const allowed = await ctl(`waf allow forum.example --request-id ${id} --yes --wait`);
  expect(allowed).toMatchObject({ code: 0, stdout: expect.stringContaining('2 of 2 nodes') });
  expect(await statusesOf('forum.example', '/questions')).toEqual([200, 200]);
  for (const [host, path, body] of [
    ['forum.example', '/login'],
    ['forum.example', '/questions/1'],
    ['other.example', '/questions'],
    ['forum.example', '/questions', `${post}`.replace('text', 'title')],
    ['forum.example', '/questions', 'text=<script>alert(1)</script>'],
  ]) {
    expect(await statusesOf(host, path, body), `${host}${path} ${body}`).toEqual([403, 403]);
  }

  const { items } = JSON.parse((await ctl('waf exclusions forum.example --json')).stdout);
  expect((await ctl(`waf unallow forum.example --rule ${items[0].rule} --yes --wait`)).code).toBe(
    0,
  );
  expect(await statusesOf('forum.example', '/questions')).toEqual([403, 403]);
});
