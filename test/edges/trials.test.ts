import { expect, test } from 'vitest';
import { startForTest } from '../agent/folder-node.ts';
import { defaultCheck, onTrial, ScriptedGateway } from '../agent/scripted-gateway.ts';
import { INJECTION, realEdge, site, startOrigin, withAddress } from './real-edge.ts';
import { countedFor } from './traffic.ts';

async function setUp() {
  const [edge, gateway] = [await realEdge(), await ScriptedGateway.start()];
  const asked: string[] = [];
  const origin = await startOrigin((path) => {
    asked.push(path);
    return Number(/^\/(\d{3})$/.exec(path)?.[1] ?? 200);
  });
  startForTest({ url: gateway.url, token: 't', state: edge.state, nginx: edge.nginx });
  return { edge, gateway, origin, asked };
}

test("visitors are counted, but not checks, other zones, or the origin's 403 as a block", async () => {
  const { edge, gateway, origin, asked } = await setUp();
  const a = withAddress(site('a.example', origin, 'low'), '192.0.2.1', '*');
  const trial = onTrial(a);
  const control = onTrial(site('b.example', origin), {}, []);
  control.rollout.trial = false;
  gateway.publish([trial, control, site('child.a.example', origin)]);
  const { trials } = await gateway.next((poll) => poll.trials);
  expect(trials).toEqual([{ rollout_id: trial.rollout.id, checks: [{ status: 200 }] }]);
  expect(asked).toContain('/');

  const visits = [
    ['child.a.example', '/500', 500],
    ['b.example', '/200', 200],
    ['any.a.example', '/200', 200],
    ['a.example', '/403', 403],
    ['a.example', INJECTION, 403],
    ['a.example', '/404', 404],
    ['a.example', '/503', 503],
  ] as const;
  for (const [host, path, status] of visits) {
    expect((await edge.fetch(host, path)).status).toBe(status);
  }
  await countedFor(gateway, trial, { requests: 5, errors: 1, blocked: 1 });
  await countedFor(gateway, control, { requests: 1, errors: 0, blocked: 0 });
});

test("checks go through the WAF, and never to a child zone's host", async () => {
  const { gateway, origin, asked } = await setUp();
  const a = withAddress(site('a.example', origin), '192.0.2.1', '*');
  const child = site('child.a.example', origin);
  await gateway.confirmed([a, child]);

  const check = (host: string, path: string) => ({ host, path, status: null, compare: false });
  const checks = [
    defaultCheck(a),
    check('www.a.example', INJECTION),
    check('child.a.example', '/child'),
    check('www.child.a.example', '/child'),
  ];
  gateway.publish([onTrial(a, { settings: { origin, waf_level: 'low' } }, checks), child]);
  const [report] = (await gateway.next((poll) => poll.trials)).trials;
  expect(report.checks).toEqual([
    { status: 200, before: 200 },
    { status: 403, before: 200 },
    null,
    null,
  ]);
  expect(asked).not.toContain('/child');
});
