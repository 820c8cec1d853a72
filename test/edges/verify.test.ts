import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stopServersIn } from '../../packages/agent/src/edges/create-edge.ts';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { useFleet } from '../outside/scene.ts';
import { TrialNode } from '../rollouts/trial-node.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { startOrigin } from './real-edge.ts';

const { stack, joinEdge, zoneIn, ctl, ctlAsOperator } = useFleet();

/** Leaves the edge's servers as they are, while something else confirms every change in its name. */
async function freeze(edge) {
  const fleet = await stack().operator.call('getFleet', { query: { node: edge.name } });
  const { capabilities } = fleet.nodes[0];
  await edge.agent.detach();
  onTestFinished(() => stopServersIn(edge.state));
  const issued = await stack().operator.call('rotateNodeToken', { params: { node: edge.name } });
  const confirming = new TrialNode(stack(), issued);
  confirming.capabilities = capabilities;
  confirming.start();
  onTestFinished(() => confirming.stop());
}

async function resultsOf(words: string) {
  const { code, stdout } = await ctl(`${words} --json`);
  const { nodes } = JSON.parse(stdout);
  return { code, ...Object.fromEntries(nodes.map(({ name, result }) => [name, result])) };
}

test('a node that confirms but serves the old answer is named, and the command exits 6', async () => {
  const zone = zoneIn('stale');
  const [, frozen] = await Promise.all([joinEdge('fresh', 'stale'), joinEdge('frozen', 'stale')]);
  await zone.create('www A 192.0.2.1', 'old A 192.0.2.1');
  await zone.settle();
  await freeze(frozen);

  const changed = await ctl(
    `records set ${zone.name} www/A content=192.0.2.2 --yes --wait --verify`,
  );
  expect(changed.output).toContain('2 of 2 nodes confirmed');
  expect(changed.output).toMatch(
    /frozen +converged v2 +wrong +\d+ +www\/A over UDP and TCP: A 192.0.2.1 \(TTL 300\); expected A 192.0.2.2/,
  );
  expect(changed.output).toContain('1 of 2 nodes answered rightly; wrong answers from frozen.');
  expect(changed.code).toBe(6);

  const explained = await ctl(`zones explain ${zone.name} www/A`);
  expect(explained.stdout).toMatch(/\nwww\/A in .* the answer is wrong at frozen\.\n$/);

  const deleted = await ctl(`records delete ${zone.name} old/A --yes --wait --verify`);
  expect(deleted.output).toMatch(/frozen .* old\/A .*expected no record/);
  // Neither of these can be told from the sets that were changed last.
  await zone.set('brief A 192.0.2.1', '@ NS ns.old.example.');
  for (const key of ['brief/A', '@/NS']) {
    expect(await ctl(`records delete ${zone.name} ${key} --yes --wait --verify`)).toMatchObject({
      code: 6,
      output: expect.stringMatching(
        /frozen .* wrong .*the serial over UDP: \d+; expected \d+ or higher/,
      ),
    });
  }
  const withdrawn = await ctl(`zones delete ${zone.name} --yes --wait --verify`);
  expect(withdrawn.output).toMatch(/frozen .*: serves the zone; expected does not serve the zone/);
  expect([deleted.code, withdrawn.code]).toEqual([6, 6]);
});

test('every record type, a delegation, a wildcard and an answer too long for UDP are right', async () => {
  const zone = zoneIn('types', 'example.com');
  await joinEdge('typed', 'types');
  await zone.create();
  const file = join(import.meta.dirname, '../zone-files/samples/types.zone');
  const imported = await ctl(`zones import ${zone.name} --yes --wait --verify`, file);
  expect(imported.output).toContain('is verified: 1 of 1 node');

  await zone.set('*.any A 192.0.2.1', 'web CNAME host.example.com.', `long TXT ${'é'.repeat(700)}`);
  await zone.settle();
  const { stdout } = await ctl(`zones verify ${zone.name} a.any/A web/A long/TXT none/MX --json`);
  const { outcome, nodes } = JSON.parse(stdout);
  expect(outcome).toBe('right');
  expect(nodes[0].checks.slice(0, 4)).toMatchObject([
    { protocol: 'udp', observed: 'A 192.0.2.1 (TTL 300)' },
    { protocol: 'udp', observed: 'CNAME host.example.com. (TTL 300)' },
    { protocol: 'udp', observed: `TXT "${'é'.repeat(700)}" (TTL 300)` },
    { protocol: 'udp', observed: 'no record' },
  ]);

  const hidden = await ctl(
    `records set ${zone.name} a.child/A content=192.0.2.1 --yes --wait --verify`,
  );
  expect(hidden).toMatchObject({
    code: 6,
    output: expect.stringContaining('a referral; expected A'),
  });
});

test('tells unreachable from no address, and never succeeds with nothing asked', async () => {
  const zone = zoneIn('mixed');
  const unknown = await ScriptedNode.create(stack(), 'unknown', 'mixed');
  await zone.create('www A 192.0.2.1');
  await unknown.sync();
  const verify = `zones verify ${zone.name}`;
  expect(await resultsOf(verify)).toEqual({ code: 4, unknown: 'no_address' });

  const [, stopped] = await Promise.all([joinEdge('up', 'mixed'), joinEdge('stopped', 'mixed')]);
  await stopped.agent.stop();
  expect(await resultsOf(verify)).toEqual({
    code: 4,
    unknown: 'no_address',
    up: 'right',
    stopped: 'unreachable',
  });

  for (const node of ['unknown', 'up', 'stopped']) {
    await stack().operator.call('drainNode', { params: { node }, body: { for: '1h' } });
  }
  const drained = await ctl(verify);
  expect(drained).toMatchObject({ code: 4, output: expect.stringContaining('no node to ask') });
});

test('only the operator sets an address, which must be one of a machine', async () => {
  const node = await ScriptedNode.create(stack(), 'addressed', 'addresses');
  const body = { dns_address: '192.0.2.1:53' };
  for (const token of [stack().token, node.token]) {
    const { status } = await stack().request('PATCH', `/v1/nodes/${node.id}`, { token, body });
    expect(status).toBe(403);
  }
  const wildcard = await ctlAsOperator('nodes set addressed dns_address=0.0.0.0:53');
  expect(wildcard).toMatchObject({
    code: 2,
    output: expect.stringContaining("node's own IP address"),
  });

  await ctlAsOperator('nodes set addressed dns_address=192.0.2.1:53 http_address=[2001:db8::1]:80');
  const { stdout } = await ctlAsOperator('nodes set addressed dns_address= --json');
  expect(JSON.parse(stdout)).toMatchObject({ dns_address: null, http_address: '[2001:db8::1]:80' });
});

test("a rollout's trial is right on the nodes that have it, and a later version anywhere", async () => {
  const zone = zoneIn('trial');
  const edges = await Promise.all([joinEdge('trial-1', 'trial'), joinEdge('trial-2', 'trial')]);
  await zone.create('www A 192.0.2.1');
  await zone.set('www A 192.0.2.2');
  await zone.settle();
  await zone.startRollout('www A 192.0.2.3');
  const answers = await Promise.all(edges.map((edge) => edge.lookUp(`www.${zone.name}`)));
  expect(answers.sort()).toEqual(['192.0.2.2', '192.0.2.3']);

  const earlier = await ctl(`zones wait ${zone.name} --version 1 --verify`);
  expect(earlier).toMatchObject({ code: 0, output: expect.stringContaining('v2+trial') });
  const explained = await ctl(`zones explain ${zone.name} www/A`);
  expect(explained.stdout).toContain('a paused rollout has a change of it on only some nodes.');

  const onTrial = (await zone.propagation()).nodes.find(({ trial }) => trial);
  await edges.find(({ name }) => name === onTrial.name).agent.detach();
  for (const edge of edges) onTestFinished(() => stopServersIn(edge.state));
  await ctl(`rollouts abort ${zone.name}`);
  expect(await resultsOf(`zones verify ${zone.name} www/A`)).toMatchObject({
    code: 6,
    [onTrial.name]: 'wrong',
  });
});

test('a proxied zone is also asked over HTTP, and for its certificate', async () => {
  const zone = zoneIn('web');
  const edge = await joinEdge('proxy', 'web', true);
  await zone.create('www A 192.0.2.1');
  await ctl(`zones set ${zone.name} origin=${await startOrigin()} --yes`);
  async function upload() {
    const { certificatePem, keyPem } = await issueCertificate(zone.name, { names: [zone.name] });
    const [cert, key] = [join(edge.root, 'cert.pem'), join(edge.root, 'key.pem')];
    writeFileSync(cert, certificatePem);
    writeFileSync(key, keyPem);
    const words = `certs upload ${zone.name} --yes --wait --verify --json`;
    const { code, stdout } = await ctl(words, '--cert', cert, '--key', key);
    const { checks } = JSON.parse(stdout).verify.nodes[0];
    return { code, ...Object.fromEntries(checks.map((check) => [check.protocol, check.result])) };
  }
  const allRight = { code: 0, udp: 'right', tcp: 'right', http: 'right', https: 'right' };
  expect(await upload()).toEqual(allRight);

  const change = async (settings: string) =>
    (await ctl(`zones set ${zone.name} ${settings} --yes --wait --verify`)).code;
  expect([await change('tls=off'), await change('tls=custom force_https=true')]).toEqual([0, 0]);
  expect((await ctl(`zones set ${zone.name} waf_level=high --yes --wait --verify`)).output).toMatch(
    /is not verified: .* no answer shows waf_level/,
  );

  await freeze(edge);
  expect(await upload()).toEqual({ ...allRight, code: 6, https: 'wrong' });
  const stillOn = async (settings: string) =>
    (await ctl(`zones set ${zone.name} ${settings} --yes --wait --verify --json`)).stdout;
  const wrongIn = (json: string) =>
    JSON.parse(json).verify.nodes[0].checks.filter(({ result }) => result === 'wrong');
  expect(wrongIn(await stillOn('force_https=false'))).toContainEqual(
    expect.objectContaining({ protocol: 'http' }),
  );
  expect(wrongIn(await stillOn('tls=off'))).toMatchObject([
    { protocol: 'https', expected: 'no certificate' },
  ]);
  expect(wrongIn(await stillOn('origin='))).toMatchObject([
    { protocol: 'http', expected: 'that it is not proxied' },
  ]);
});

/** Takes connections and never answers. */
async function startSilentServer() {
  const connections = { open: 0, most: 0 };
  const server = createServer((socket) => {
    connections.most = Math.max(connections.most, ++connections.open);
    socket.resume().on('close', () => connections.open--);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { address: `127.0.0.1:${server.address().port}`, connections };
}

test('asks many nodes at once, but not all', async () => {
  const zone = zoneIn('large');
  const { address, connections } = await startSilentServer();
  const names = Array.from({ length: 300 }, (_, place) => `large-${place}`);
  const { operator } = stack();
  for (const node of names) {
    await operator.call('createNode', { body: { name: node, pool: 'large' } });
    await operator.call('moveNode', { params: { node }, body: { dns_address: address } });
  }
  await zone.create('www A 192.0.2.1');

  const unreachable = Object.fromEntries(names.map((name) => [name, 'unreachable']));
  expect(await resultsOf(`zones verify ${zone.name}`)).toEqual({ code: 4, ...unreachable });
  expect(connections.most).toBeGreaterThan(10);
  expect(connections.most).toBeLessThan(300);
});
