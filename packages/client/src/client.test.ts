// What the client does when the network or a proxy misbehaves. test/cli runs it against the services.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { TidemarkClient } from './index.ts';

const ZONE = { org: 'acme', zone: 'example.com' };
const ORG = {
  id: 'o',
  name: 'acme',
  created_at: 'now',
  pools: null,
  create_zones: true,
  suspended: false,
};

const json = (body) => (response) => response.end(JSON.stringify(body));
const hangUp = (response) => response.destroy();
const stall = () => {};
const page = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>');
const problem =
  (status, code, headers = {}) =>
  (response) => {
    const errors = [{ field: 'name', message: 'is wrong' }];
    const body = { type: 'about:blank', title: code, status, code, detail: 'No.', errors };
    response.writeHead(status, headers).end(JSON.stringify(body));
  };
const stream =
  (...events) =>
  (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const [name, data] of events) {
      response.write(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
    }
  };

/** Answers each request with the next step; the last step repeats. */
async function peer(steps, options = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, headers: request.headers, at: performance.now() });
    steps[Math.min(requests.length, steps.length) - 1](response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { client: new TidemarkClient({ url, token: 'secret', ...options }), requests, server };
}

function node(name, fields = {}) {
  return {
    ...{ node_id: name, name, pool: 'default', status: 'pending', silent: false },
    ...{ applied_version: 1, desired_version: 2, pending_since: null, last_seen_at: null },
    ...{ lag_seconds: null, lag_ms: null, rejection: null, config_error: null },
    ...{ reason: 'behind', message: '', blocks: true, roles: [], evidence: 'reported' },
    ...{
      has_version: false,
      cloned: false,
      maintenance: null,
      trial: null,
      retired_in_version: null,
    },
    ...fields,
  };
}

function propagation(fields = {}) {
  const counts = { converged: 0, pending: 1, lagging: 0, offline: 0, retiring: 0, revoked: 0 };
  return {
    ...{ zone_id: 'z1', zone: 'example.com', kind: 'dns', desired_version: 2, desired_at: 'now' },
    ...{ pools: ['default'], deleted: false, version: 2, propagated: false, outcome: 'waiting' },
    ...{ reason: 'awaiting_nodes', message: '', stuck: false, caveats: [], empty_pools: [] },
    ...{ serial: null, rollout: null, change_id: null, overwritten_by: null, cached_until: null },
    ...{ undone_by: null, undone_by_author: null, change_lost: false, was_rejected: false },
    timing: { poll_interval_seconds: 30, lagging_after_seconds: 60, offline_after_seconds: 180 },
    summary: { serving: 1, ...counts, drained: 0, slowest_node_id: null },
    nodes: [node('a')],
    ...fields,
  };
}

describe('call', () => {
  it('keeps fields that it does not know', async () => {
    const { client } = await peer([json({ ...ORG, added_later: 1 })]);
    expect(await client.call('getOrg', { params: ZONE })).toEqual({ ...ORG, added_later: 1 });
  });

  it('encodes parameters, and refuses those that would change the route', async () => {
    const { client, requests } = await peer([json(ORG)]);
    await client.call('getOrg', { params: { org: 'a/b?c#d' } });
    for (const org of ['', '.', '..']) {
      const call = client.call('getOrg', { params: { org } });
      await expect(call).rejects.toMatchObject({ code: 'bad_argument' });
    }
    expect(requests.map((request) => request.url)).toEqual(['/v1/orgs/a%2Fb%3Fc%23d']);
  });

  it.each([
    ['getOrg', page],
    ['getOrg', json({ ok: true })],
    ['deleteOrg', page],
    ['exportZoneFile', page],
    ['getOrg', (response) => response.writeHead(302, { location: '/sign-in' }).end()],
  ])('never takes a foreign answer to %s for success', async (route, step) => {
    const { client, requests } = await peer([step]);
    const call = client.call(route, { params: ZONE });
    await expect(call).rejects.toMatchObject({ code: 'unexpected_answer' });
    expect(requests).toHaveLength(1);
  });

  it('repeats a zone change under one key, and gives the next change another', async () => {
    const steps = [hangUp, problem(503, 'unavailable'), problem(422, 'invalid_request')];
    const { client, requests } = await peer(steps);
    const change = () => client.call('updateZone', { params: ZONE, ifMatch: 4 });
    await expect(change()).rejects.toMatchObject({ status: 422, errors: [{ field: 'name' }] });
    await expect(change()).rejects.toMatchObject({ code: 'invalid_request' });

    const [first, ...others] = requests.map((request) => request.headers['idempotency-key']);
    expect(others.map((key) => key === first)).toEqual([true, true, false]);
    expect(requests[0].headers['if-match']).toBe('"4"');
  });

  it.each([hangUp, problem(503, 'unavailable')])('does not repeat other changes', async (step) => {
    const { client, requests } = await peer([step, json(ORG)]);
    await expect(client.call('createOrg', { body: { name: 'acme' } })).rejects.toThrow();
    expect(requests).toHaveLength(1);
  });

  it('repeats any request after a 429, no sooner than Retry-After', async () => {
    const refused = problem(429, 'rate_limited', { 'retry-after': '1' });
    const { client, requests } = await peer([refused, json(ORG)]);
    await client.call('createOrg', { body: { name: 'acme' } });
    expect(requests[1].at - requests[0].at).toBeGreaterThan(990);
  });

  it('gives up on an answer that stops half way', async () => {
    const { client } = await peer([(response) => response.write('{')], { timeoutMs: 200 });
    await expect(client.call('whoami', { retries: 0 })).rejects.toMatchObject({ code: 'timeout' });
  });

  it('names the URL and the cause when nothing listens', async () => {
    const { client, server } = await peer([], { retries: 0 });
    await once(server.close(), 'close');
    const call = client.call('whoami');
    await expect(call).rejects.toThrow(`Cannot reach ${client.url}: connect ECONNREFUSED`);
  });

  it("ends with the caller's reason", async () => {
    const stop = new AbortController();
    const { client } = await peer([() => stop.abort('enough')]);
    await expect(client.call('whoami', { signal: stop.signal })).rejects.toBe('enough');
  });
});

describe('waitForPropagation', () => {
  const done = json(propagation({ outcome: 'done', propagated: true }));

  it('pins the zone and the version, and rides out every kind of outage', async () => {
    const steps = [json(propagation()), hangUp, problem(503, 'unavailable'), page, stall, done];
    const { client, requests } = await peer(steps);
    const result = await client.waitForPropagation({ ...ZONE, timeoutMs: 60_000 });
    expect(result.outcome).toBe('done');
    expect(requests.at(-1).url).toContain('/zones/z1/propagation?version=2&until=outcome');
  });

  it('ends at its deadline on a server that never answers', async () => {
    const { client } = await peer([stall], { timeoutMs: 3_600_000 });
    const result = await client.waitForPropagation({ ...ZONE, timeoutMs: 300 });
    expect(result).toMatchObject({ outcome: 'timeout', answer: null, error: { code: 'timeout' } });
  });

  it('does not call it an outage when the deadline cuts an answer short', async () => {
    const { client } = await peer([json(propagation()), stall]);
    const result = await client.waitForPropagation({ ...ZONE, timeoutMs: 2900 });
    expect(result).toMatchObject({ outcome: 'timeout', answer: { version: 2 }, error: null });
  });

  it('asks once with a timeout of 0', async () => {
    const { client, requests } = await peer([json(propagation()), done]);
    const result = await client.waitForPropagation({ ...ZONE, timeoutMs: 0 });
    expect(result).toMatchObject({ outcome: 'timeout', answer: { version: 2 }, error: null });
    expect(requests).toHaveLength(1);
  });

  it('fails fast only on a rejection that holds this version back', async () => {
    const harmless = [
      node('stale', { reason: 'rejected_earlier' }),
      node('ahead', { reason: 'rejected', blocks: false }),
    ];
    const nodes = [...harmless, node('stuck', { reason: 'rejected' })];
    const { client } = await peer(
      [harmless, nodes].map((list) => json(propagation({ nodes: list }))),
    );
    const result = await client.waitForPropagation({ ...ZONE, timeoutMs: 60_000, failFast: true });
    expect(result).toMatchObject({ outcome: 'rejected', rejectedBy: [{ name: 'stuck' }] });
  });
});

describe('watchPropagation', () => {
  it('folds changes into whole answers, and takes silence for a lost stream', async () => {
    const snapshot = propagation({ nodes: [node('a'), node('b'), node('c')] });
    const change = propagation({ nodes: [node('c', { status: 'lagging' })], removed: ['a'] });
    const { client } = await peer([stream(['snapshot', snapshot], ['new', 1], ['change', change])]);

    const answers = client.watchPropagation({ ...ZONE, silenceMs: 2000 });
    expect((await answers.next()).value).toEqual(snapshot);
    expect((await answers.next()).value).toEqual(
      propagation({ nodes: [node('c', { status: 'lagging' }), node('b')] }),
    );
    await expect(answers.next()).rejects.toMatchObject({ code: 'timeout' });
  });

  it('throws when the stream ends', async () => {
    const { client } = await peer([(response) => stream()(response) ?? response.end()]);
    await expect(client.watchPropagation(ZONE).next()).rejects.toThrow('the event stream ended');
  });
});
