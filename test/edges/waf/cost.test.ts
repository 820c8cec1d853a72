import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { UNINSPECTED_RULE } from '@tidemark/contracts';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../agent/folder-node.ts';
import { eventually } from '../../support/processes.ts';
import { site, startOrigin, withSettings } from '../real-edge.ts';
import { answerTo, multipart, post } from './requests.ts';
import { wafEdge } from './scene.ts';

const JSON_TYPE = 'application/json';
/** One of the Core Rule Set's patterns takes minutes on this. */
const SLOW = post('slow', JSON_TYPE, JSON.stringify({ text: '<'.repeat(16_000) }));

async function setUp(nginx = {}) {
  const [scene, origin] = [await wafEdge({ workers: 1, ...nginx }), await startOrigin()];
  await scene.gateway.confirmed([
    site('a.example', origin, 'medium'),
    site('b.example', origin, 'medium'),
    withSettings(site('watched.example', origin, 'medium'), { waf_mode: 'detect' }),
  ]);
  const ask = (name: string, sample) => answerTo(scene.edge.httpPort, `${name}.example`, sample);
  return { ...scene, ask, origin };
}

test('large ordinary bodies pass, and one with too many fields is refused with an event', async () => {
  const { ask, eventsOf } = await setUp();
  const rows = Array.from({ length: 6000 }, (_, id) => ({
    id,
    name: `Customer ${id}`,
    email: `user${id}@example.com`,
    active: true,
    score: id * 1.5,
  }));
  const lines = rows.map((row) => JSON.stringify(row)).join('\n');
  for (const sample of [
    post('rows', JSON_TYPE, JSON.stringify(rows)),
    post('lines', 'application/x-ndjson', lines),
    multipart('a film', [{ field: 'file', file: 'film.mp4', value: randomBytes(15_000_000) }]),
  ]) {
    expect((await ask('a', sample)).status, sample.name).toBe(200);
  }

  const padded = { ...post('padded', JSON_TYPE, JSON.stringify(rows)), path: '/?id=4294967296' };
  expect((await ask('a', padded)).status).toBe(403);

  const values = Array.from({ length: 60_001 }, (_, id) => `a=v${id}`);
  const fields = post('fields', 'application/x-www-form-urlencoded', values.join('&'));
  const { status, requestId } = await ask('a', fields);
  expect([status, await eventsOf(requestId)]).toMatchObject([413, [{ rule: 99024 }]]);
});

test("the operator's rules see every field", async () => {
  const rules_file = join(temporaryFolder(), 'own.conf');
  writeFileSync(rules_file, 'SecRule ARGS "@streq banned" "id:1,phase:2,deny,status:403"');
  const { ask } = await setUp({ rules_file });
  const endingIn = (last: string) => post(last, JSON_TYPE, `[${'0,'.repeat(18_000)}"${last}"]`);
  expect((await ask('a', endingIn('allowed'))).status).toBe(200);
  expect((await ask('a', endingIn('banned'))).status).toBe(403);
});

test('a request that is slow to inspect holds up no other, and is refused with an event', async () => {
  const { ask, eventsOf, gateway } = await setUp();
  const firstPoll = gateway.polls.length;
  let hasEnded = false;
  const slow = [ask('a', SLOW), ask('watched', SLOW)];
  void Promise.race(slow).then(() => (hasEnded = true));
  for (let count = 0; count < 50; count++) {
    expect((await ask(count % 2 ? 'a' : 'b', { path: '/' })).status).toBe(200);
  }
  expect(hasEnded).toBe(false);

  const [refused, detected] = await Promise.all(slow);
  expect([refused.status, detected.status]).toEqual([413, 200]);
  const event = { rule: UNINSPECTED_RULE, path: '/submit' };
  expect(await eventsOf(refused.requestId)).toMatchObject([{ ...event, blocked: true }]);
  expect(await eventsOf(detected.requestId)).toMatchObject([{ ...event, blocked: false }]);
  expect(gateway.polls.slice(firstPoll).filter((poll) => !poll.applied)).toEqual([]);
});

test('more slow requests than there are workers leave room for others', async () => {
  const { ask } = await setUp();
  const count = Math.max(16, 2 * availableParallelism()) + 4;
  let waiting = count;
  const slow = Array.from({ length: count }, () => ask('a', SLOW).finally(() => waiting--));
  // The rest end with the edge.
  for (const request of slow) request.catch(() => {});
  expect((await Promise.race(slow)).status).toBe(413);
  expect((await ask('b', { path: '/' })).status).toBe(200);
  expect(waiting).toBeGreaterThanOrEqual(4);
});

test('slow requests do not hold up a change of exclusions', async () => {
  // So large a bound that the slow requests would outlast the reload's limit.
  const [scene, origin] = [await wafEdge({ max_body_mb: 1024 }), await startOrigin()];
  const a = site('a.example', origin, 'medium');
  await scene.gateway.confirmed([a]);
  const ask = (sample) => answerTo(scene.edge.httpPort, 'a.example', sample);
  const slow = Array.from({ length: 4 }, () => ask(SLOW));
  await ask({ path: '/' });
  const firstPoll = scene.gateway.polls.length;
  await scene.gateway.confirmed([withSettings(a, { waf_exclusions: [{ rule: 942100 }] })]);
  expect((await Promise.all(slow)).map(({ status }) => status)).toEqual([413, 413, 413, 413]);
  expect(scene.gateway.polls.slice(firstPoll).filter((poll) => poll.error)).toEqual([]);
});

test('more ordinary requests than there are workers wait, and none is refused', async () => {
  const { ask } = await setUp();
  const rows = Array.from({ length: 300 }, (_, id) => ({ id, name: `Customer ${id}` }));
  const sample = post('rows', JSON_TYPE, JSON.stringify(rows));
  const client = async () => {
    for (let count = 0; count < 3; count++) expect((await ask('a', sample)).status).toBe(200);
  };
  await Promise.all(Array.from({ length: 24 }, client));
});

test("a lasting flood of slow requests on one site leaves another's large requests alone", async () => {
  const { ask } = await setUp();
  const floodSize = Math.max(16, 2 * availableParallelism()) + 8;
  let [isFlooding, refusedCount] = [true, 0];
  async function attacker() {
    while (isFlooding) {
      await ask('a', SLOW);
      refusedCount += 1;
      await setTimeout(100);
    }
  }
  // The last ones end with the edge.
  for (let count = 0; count < floodSize; count++) attacker().catch(() => {});
  onTestFinished(() => {
    isFlooding = false;
  });
  await eventually(() => expect(refusedCount).toBeGreaterThan(2 * floodSize), 30_000);

  const rows = Array.from({ length: 9000 }, (_, id) => ({ id, email: `user${id}@example.com` }));
  for (let count = 0; count < 3; count++) {
    expect((await ask('b', post('rows', JSON_TYPE, JSON.stringify(rows)))).status).toBe(200);
    expect((await ask('a', { path: '/' })).status).toBe(200);
  }
});
