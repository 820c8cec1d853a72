import { LIMITS } from '@tidemark/contracts';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { query } from '../support/query.ts';
import { addZone, setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

let stack: Stack;
let scene: Awaited<ReturnType<typeof setScene>>;

beforeAll(async () => {
  stack = await startStack({ env: { TIDEMARK_ZONES_PER_ORG: '3' } });
  scene = await setScene(stack);
});
afterAll(() => stack.stop());

const listOf = <T>(length: number, item: (place: number) => T) =>
  Array.from({ length }, (_, place) => item(place));
const addresses = (count: number) => listOf(count, (place) => `10.0.${place >> 8}.${place & 255}`);
const tryChange = (body: object) =>
  stack.request('POST', `${scene.zone.path}/changes?dry_run=true`, { body });

/** A request at the limit passes, and one more is refused. */
async function expectLimit(
  limit: number,
  status: number,
  send: (size: number) => ReturnType<Stack['request']>,
) {
  const atLimit = await send(limit);
  expect(atLimit.status, atLimit.body.detail).toBeLessThan(300);
  const past = await send(limit + 1);
  expect(past.status).toBe(status);
  expect(past.body.detail).toContain(String(limit));
}

test('the body of a zone change, of a poll and of any other request', async () => {
  const { node, zone } = scene;
  const padded = (method: string, path: string, token: string, body: object) => (bytes: number) =>
    stack.request(method, path, { token, body: JSON.stringify(body).padEnd(bytes) });
  await expectLimit(LIMITS.zoneBodyBytes, 413, padded('PATCH', zone.path, stack.token, {}));
  await expectLimit(
    LIMITS.pollBodyBytes,
    413,
    padded('POST', '/v1/edge/poll', node.token, { applied: null }),
  );
  await expectLimit(
    LIMITS.otherBodyBytes,
    413,
    padded('POST', '/v1/orgs', stack.operatorToken, { name: 'b' }),
  );
});

test('the body of a poll that does not say its length', async () => {
  await expectLimit(LIMITS.pollBodyBytes, 413, async (bytes) => {
    const response = await fetch(`${stack.url}/v1/edge/poll`, {
      method: 'POST',
      headers: { authorization: `Bearer ${scene.node.token}` },
      body: new Blob(['{"applied":null}'.padEnd(bytes)]).stream(),
      duplex: 'half',
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  });
});

test('records in a zone', async () => {
  const sets = listOf(LIMITS.recordsPerZone / 1000, (place) => ({
    name: `h${place}`,
    type: 'A',
    content: addresses(1000),
  }));
  const body = { name: 'full.test', pools: [], records: sets };
  const { zone_id: zone } = await stack.client.call('createZone', {
    params: { org: stack.org },
    body,
  });
  const path = `/v1/orgs/${stack.org}/zones/${zone}`;
  const refused = await stack.request('PUT', `${path}/records/one/A`, {
    body: { content: addresses(1) },
  });
  expect(refused).toMatchObject({ status: 422, body: { code: 'limit_exceeded' } });
  await stack.request('DELETE', path);
});

test('bytes in a zone', async () => {
  const zone = await addZone(stack, 'heavy.test', []);
  const size = `size_bytes = ${LIMITS.zoneBodyBytes - 1000}`;
  await query(stack.databaseUrl, `UPDATE zones SET ${size} WHERE id = '${zone.id}'`);
  expect(await zone.change('x'.repeat(900))).toBe(2);
  await expect(zone.change('x'.repeat(1000))).rejects.toMatchObject({
    status: 422,
    code: 'limit_exceeded',
  });
  await zone.delete();
});

test('pools of a zone', async () => {
  const pools = listOf(LIMITS.poolsPerZone + 1, (place) => `p${place}`);
  for (const pool of pools) await stack.operator.call('createNode', { body: { name: pool, pool } });
  await expectLimit(LIMITS.poolsPerZone, 422, (count) =>
    tryChange({ pools: pools.slice(0, count) }),
  );
});

test('values in a record set, set at once or added to', async () => {
  const set = (count: number) => ({ op: 'set', name: 'www', type: 'A', content: addresses(count) });
  const add = { op: 'add', name: 'www', type: 'A', value: '192.0.2.1' };
  await expectLimit(LIMITS.valuesPerRecordSet, 422, (count) =>
    tryChange({ changes: [set(count)] }),
  );
  await expectLimit(LIMITS.valuesPerRecordSet, 422, (count) =>
    tryChange({ changes: [set(count - 1), add] }),
  );
});

test('zones in an organisation, also when they are made at once', async () => {
  const { name: org } = await stack.operator.call('createOrg', { body: { name: 'crowded' } });
  const token = stack.operatorToken;
  const create = (place: number) =>
    stack.request('POST', `/v1/orgs/${org}/zones`, {
      token,
      body: { name: `crowd-${place}.test` },
    });
  const answers = await Promise.all(listOf(6, create));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 201, 201, 422, 422, 422]);

  const { zone_id: zone } = answers.find(({ status }) => status === 201).body;
  await stack.operator.call('deleteZone', { params: { org, zone } });
  expect((await create(7)).status).toBe(201);
});

test('a reason, an Idempotency-Key and a page', async () => {
  const { path } = scene.zone;
  await expectLimit(LIMITS.reasonLength, 422, (length) =>
    tryChange({ reason: 'x'.repeat(length) }),
  );
  await expectLimit(LIMITS.idempotencyKeyLength, 422, (length) =>
    stack.request('PATCH', path, { body: {}, headers: { 'idempotency-key': 'k'.repeat(length) } }),
  );
  await expectLimit(LIMITS.pageSize, 422, (size) =>
    stack.request('GET', `${path}/records?limit=${size}`),
  );
});

test("rejections in a report, and the length of a node's words", async () => {
  const { node, zone } = scene;
  const rejection = (zone_id: string, reason = 'no') => ({
    zone_id,
    version: 1,
    serving_version: null,
    reason,
  });
  await expectLimit(LIMITS.rejectionsPerReport, 422, (count) =>
    node.poll({ rejected: listOf(count, (place) => rejection(`zone-${place}`)) }),
  );

  const kept = 'x'.repeat(LIMITS.nodeMessageLength);
  await node.poll({ rejected: [rejection(zone.id, `${kept}y`)], error: `${kept}y` });
  expect(await zone.row(node, stack.operatorToken)).toMatchObject({
    rejection: { reason: kept },
    config_error: kept,
  });
});

test('a long diff is cut and counted, and its version lists all of it', async () => {
  const { path } = scene.zone;
  const added = LIMITS.recordsPerDiff + 1;
  const changes = listOf(added, (place) => ({
    op: 'set',
    name: `h${place}`,
    type: 'A',
    content: addresses(1),
  }));
  const { body: change } = await stack.request('POST', `${path}/changes`, { body: { changes } });
  const { body: page } = await stack.request('GET', `${path}/versions?limit=1`);
  const { body: whole } = await stack.request('GET', `${path}/versions/${change.version}`);
  const diffs = [change.diff, page.items[0].diff, whole.diff];
  expect(diffs.map(({ records }) => records.length)).toEqual([added - 1, added - 1, added]);
  expect(diffs.map(({ record_sets }) => record_sets.added)).toEqual([added, added, added]);
});
