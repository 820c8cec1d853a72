import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '@tidemark/embedded';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually, type Launch, startCommand, whileRunning } from '../../support/processes.ts';
import { type Stack, startStack } from '../../support/stack.ts';
import { BUILT_RELEASES } from './built-release.ts';
import { TIMING, userOf } from './user.ts';

async function replaceServices({ services }: Stack) {
  await Promise.all(Object.values(services).map((service) => service.stop()));
  await Promise.all(Object.values(services).map((service) => service.start(startCommand)));
}

const ZONE_FILES = { format: 'zone', nameservers: ['ns1.example.net'] };

/** `tidemark up` with its own Postgres, Redis and NATS in `dir`. */
async function startUp(launch: Launch, dir: string, port: number) {
  const up = launch(['up', '--data', dir, '--port', String(port)], TIMING);
  onTestFinished(async () => void (await up.stop()));
  const connection = await whileRunning(up, async () =>
    JSON.parse(await readFile(join(dir, 'connection.json'), 'utf8')),
  );
  const { url, token, operator_token: operatorToken, nats_url: natsUrl } = connection;
  return { url, dir, token, operatorToken, natsUrl, stop: up.stop };
}

describe.for(BUILT_RELEASES)('an upgrade from release $version', (release) => {
  test('takes changes to the edge after the services are replaced, and after the agent', async () => {
    const stack = await startStack({ env: TIMING, separate: true, launch: release.launch });
    onTestFinished(stack.stop);
    const subscriber = await release.subscribe(stack.natsUrl, 'old');
    onTestFinished(subscriber.stop);
    const user = userOf(stack, release.launch);
    const node = await user.addNode('edge', 'default');
    const oldAgent = node.startAgent(release.launch);
    await user.ctl('zones create example.com --yes --wait');

    async function changeAndRollBack(address: string) {
      await user.ctl(`records set example.com www/A content=${address} --yes --wait`);
      expect(await node.served('example.com')).toContain(address);
      const { version } = await user.json('zones rollback example.com 1 --yes --wait');
      expect(await node.served('example.com')).not.toContain(address);
      await subscriber.received({ kind: 'propagated', version });
    }

    await changeAndRollBack('192.0.2.1');
    await replaceServices(stack);
    await changeAndRollBack('192.0.2.2');
    await oldAgent.stop();
    node.startAgent(startCommand);
    await changeAndRollBack('192.0.2.9');
    await subscriber.expectNothingSkipped();
  });

  test('keeps a narrow token narrow', async (context) => {
    context.skip(release.version === '0.1.0', 'it has no narrow tokens');
    const stack = await startStack({ separate: true, launch: release.launch });
    onTestFinished(stack.stop);
    const user = userOf(stack, release.launch);
    for (const zone of ['a.example', 'b.example']) await user.ctl(`zones create ${zone} --yes`);
    const body = { name: 'narrow', role: 'read', zones: ['a.example'] };
    const creation = { token: stack.operatorToken, body };
    const { token } = (await stack.request('POST', '/v1/orgs/acme/tokens', creation)).body;

    await replaceServices(stack);
    const statusOf = async (path) =>
      (await stack.request('GET', `/v1/orgs/acme/zones/${path}`, { token })).status;
    const paths = ['a.example', 'a.example/propagation', 'b.example', 'b.example/propagation'];
    expect(await Promise.all(paths.map(statusOf))).toEqual([200, 200, 404, 404]);
  });

  test('brings the serials that its edges made to one, which is not lower', async () => {
    const stack = await startStack({ env: TIMING, separate: true, launch: release.launch });
    onTestFinished(stack.stop);
    const user = userOf(stack, release.launch);
    const nodes = [await user.addNode('early', 'default'), await user.addNode('late', 'default')];
    const [early, late] = nodes;
    const serialOf = async (node) =>
      Number(/SOA\s\S+ \S+ (\d+)/.exec(await node.zoneFile('example.com'))[1]);
    const agents = [early.startAgent(release.launch, ZONE_FILES)];
    await user.ctl('zones create example.com --yes');
    // Each change that an edge writes takes its serial further past the clock.
    for (let count = 1; count <= 20; count++) {
      await stack.request('PUT', '/v1/orgs/acme/zones/example.com/records/www/A', {
        body: { content: [`192.0.2.${count}`] },
      });
      await eventually(async () =>
        expect(await early.zoneFile('example.com')).toContain(`192.0.2.${count}`),
      );
    }
    agents.push(late.startAgent(release.launch, ZONE_FILES));
    await user.ctl('zones wait example.com');
    const highest = Math.max(...(await Promise.all(nodes.map(serialOf))));

    for (const agent of agents) await agent.stop();
    await replaceServices(stack);
    for (const node of nodes) node.startAgent(startCommand, ZONE_FILES);
    await eventually(async () => {
      const { serial } = await user.json('zones propagation example.com');
      expect(await Promise.all(nodes.map(serialOf))).toEqual([serial, serial]);
      expect(serial).toBeGreaterThanOrEqual(highest);
    });
  });

  test("gives an upgraded agent the operator's name servers, though no zone changes", async () => {
    const stack = await startStack({
      env: { ...TIMING, TIDEMARK_NAMESERVERS: 'ns.fleet.example' },
    });
    onTestFinished(stack.stop);
    const user = userOf(stack, startCommand);
    const node = await user.addNode('edge', 'default');
    const oldAgent = node.startAgent(release.launch, ZONE_FILES);
    await user.ctl('zones create example.com --yes --wait');
    expect(await node.zoneFile('example.com')).toMatch(/\sNS\s+ns1\.example\.net\./);

    await oldAgent.stop();
    node.startAgent(startCommand, ZONE_FILES);
    await eventually(async () => {
      const file = await node.zoneFile('example.com');
      expect(file).toMatch(/\sSOA\s+ns\.fleet\.example\./);
      expect(file).toMatch(/\sNS\s+ns\.fleet\.example\./);
      expect(file).not.toContain('ns1.example.net');
    });
    await user.ctl('zones wait example.com');
    expect(await user.json('zones propagation example.com')).toMatchObject({ version: 1 });
  });

  test("opens the data folder of its `up`, and goes on with the subscribers' events", async () => {
    const dir = await mkdtemp(join(tmpdir(), 'tidemark-upgrade-'));
    onTestFinished(() => rm(dir, { recursive: true, force: true }));
    const port = await freePort();

    const before = await startUp(release.launch, dir, port);
    const user = userOf(before, release.launch);
    const node = await user.addNode('edge', 'default');
    const agent = node.startAgent(release.launch);
    await user.ctl('zones create example.com --yes --wait');
    await user.ctl('records set example.com www/A content=192.0.2.1 --yes --wait');
    // Killed, since an agent that is stopped takes its report back.
    await agent.stop('SIGKILL');
    await user.ctl('records set example.com www/A content=192.0.2.2 --yes');
    const history = await user.json('zones history example.com');
    const earlier = await release.subscribe(before.natsUrl, 'audit');
    onTestFinished(earlier.stop);
    await earlier.received({ changes: [expect.objectContaining({ to: 'lagging' })] });
    await earlier.stop();
    await before.stop();

    const after = await startUp(startCommand, dir, port);
    const later = await release.subscribe(after.natsUrl, 'audit');
    onTestFinished(later.stop);
    expect(await user.json('zones history example.com')).toMatchObject(history);
    // Redis is rebuilt, and the agent is still stopped.
    const { nodes } = await user.json('zones propagation example.com');
    expect(nodes).toMatchObject([{ name: 'edge', applied_version: null }]);

    node.startAgent(release.launch);
    await user.ctl('zones wait example.com');
    expect(await node.served('example.com')).toContain('192.0.2.2');
    await later.received({ kind: 'propagated', version: 3 });
    await later.received({ kind: 'resync' });
  });
});
