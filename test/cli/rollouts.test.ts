import { describe, expect, it } from 'vitest';
import { rolloutScene } from '../rollouts/scene.ts';
import { BETTER, BROKEN, GOOD } from '../rollouts/trial-node.ts';
import { useStack } from './harness.ts';

const { ctl, ctlAsOperator, api, stack } = useStack();

describe('--rollout --wait', () => {
  it('exits 5 once a bad change is withdrawn, and says what failed where', async () => {
    const scene = await rolloutScene(stack(), 3);
    const { name } = scene.zone;
    const { code, stdout } = await ctl(`zones set ${name} --rollout origin=${BROKEN} --yes --wait`)
      .ended;
    expect(scene.origins()).toEqual([GOOD, GOOD, GOOD]);
    expect(code).toBe(5);
    expect(stdout).toMatch(
      /Wave 1 of 3: (\S+) confirmed in .*\n✗ \1: GET \/ gave 502; it gave 200 before\nAborted. Withdrawn from \1 in .*. The other 2 nodes never had it.\n$/,
    );
    expect((await ctl(`rollouts show ${name}`).ended).stdout).toMatch(
      /applied +passed.*checks +failed.*traffic +skipped +no traffic/s,
    );
    expect((await ctl(`rollouts list ${name}`).ended).stdout).toMatch(/aborted +1\/3/);
  });

  it('exits 0 once a good change of records or of a zone file is everywhere', async () => {
    const scene = await rolloutScene(stack(), 2);
    const { name } = scene.zone;
    const plan = `--yes --rollout=1,100% --bake 0 --check www.${name}/health?a=b=200 --wait --json`;
    const set = await ctl(`records set ${name} www/A content=192.0.2.1 ${plan}`).ended;
    expect(set.code).toBe(0);
    expect(JSON.parse(set.stdout)).toMatchObject({
      state: 'completed',
      version: 3,
      checks: [{ host: `www.${name}`, path: '/health?a=b', status: 200 }],
      wait: { outcome: 'done' },
    });

    const imported = await ctl(`zones import ${name} - ${plan}`, {
      input: 'api 60 IN A 192.0.2.2\n',
    }).ended;
    expect(imported.code).toBe(0);
    for (const node of scene.nodes)
      expect(node.served.get(scene.zone.id).records).toMatchObject([{ name: 'api' }]);
    expect((await ctl(`zones history ${name} 4`).ended).stdout).toContain('Version 4 (rolled out)');
  });

  it('exits 4, and not 5, while a node may still have the aborted change', async () => {
    const scene = await rolloutScene(stack(), 2);
    const { name } = scene.zone;
    const waiting = ctl(`zones set ${name} origin=${BETTER} --rollout --manual --bake 0 --wait`, {
      terminal: true,
    });
    void waiting.answer('y');
    await waiting.printed('waits for approval');
    const canary = scene.nodes.find((node) => node.originOf(scene.zone.id) === BETTER);
    await canary.stop();

    const aborted = await ctl(`rollouts abort ${name} --reason Wrong --wait=0`).ended;
    expect(aborted.code).toBe(4);
    expect(aborted.stderr).toContain(
      `Aborted by deploy: Wrong. Not withdrawn yet: it waits for ${canary.name}`,
    );
    expect(aborted.stderr).not.toContain('Aborted. Aborted');
    expect(await ctl(`zones wait ${name} --timeout 0`).ended).toMatchObject({
      code: 4,
      stdout: expect.stringContaining('An aborted rollout is not withdrawn yet.'),
      stderr: expect.stringContaining("may still serve an aborted rollout's trial"),
    });
    canary.start();
    expect((await waiting.ended).code).toBe(5);
    expect((await ctl(`rollouts abort ${name} --wait`).ended).code).toBe(0);
  });
});

it('says so when there is nothing to resume', async () => {
  const scene = await rolloutScene(stack(), 2);
  const rollout = await scene.start({ settings: { origin: BETTER }, bake: '1h' });
  await scene.until(rollout, { wave: 1 });
  const resumed = await ctl(`rollouts resume ${scene.zone.name}`).ended;
  expect(resumed).toMatchObject({ code: 0, stdout: expect.stringMatching(/^It is not paused/) });
  const node = await ctlAsOperator(`nodes resume ${scene.nodes[0].name}`).ended;
  expect(node).toMatchObject({ code: 0, stdout: expect.stringContaining('is not drained') });
});

it('refuses wrong usage before anything starts', async () => {
  const { zone, params } = await rolloutScene(stack(), 1);
  const cases = {
    'waf_level=low --bake 1m': 'need --rollout',
    'waf_level=low --rollout 1,10%': 'write --rollout=1,10%',
    'waf_level=low --rollout=5,2': 'wave 2: 2 does not grow from 5',
    'waf_level=low --rollout --check health': '--check',
    'waf_level=low --rollout --now': 'cannot go with --rollout',
    'pools=default --rollout': 'cannot go with --rollout',
  };
  const runs = Object.keys(cases).map((args) => ctl(`zones set ${zone.name} ${args} --yes`).ended);
  expect(await Promise.all(runs)).toMatchObject(
    Object.values(cases).map((cause) => ({ code: 2, stderr: expect.stringContaining(cause) })),
  );
  expect((await api('listRollouts', { params })).items).toEqual([]);
});

it('says how to get past a policy, and shows in the history who did', async () => {
  const { name } = (await rolloutScene(stack(), 1)).zone;
  expect((await ctl(`rollouts policy ${name} --require`).ended).stdout).toContain(
    'requires a rollout',
  );
  const change = `zones set ${name} waf_level=low --yes`;
  expect(await ctl(change).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--now'),
  });
  expect((await ctl(`${change} --now --reason Outage`).ended).code).toBe(0);
  expect((await ctl(`zones history ${name} 3`).ended).stdout).toMatch(
    /skipped the required rollout.*Outage/,
  );
});

describe('nodes', () => {
  it('asks at a terminal before a live node drops zones, and warns elsewhere', async () => {
    const { nodes, zone, pools } = await rolloutScene(stack(), 2, 1);
    const [first, , alone] = nodes;
    const warning = `stops serving 1 zone: ${zone.name}.`;
    for (const command of [`nodes move ${first.name} typo`, `nodes revoke ${first.name}`]) {
      const declined = await ctlAsOperator(command, { terminal: true }).answer('n');
      expect(declined).toMatchObject({ code: 1, stderr: expect.stringContaining(warning) });
    }
    expect(await api('getNode', { params: { node: first.id } })).toMatchObject({
      pool: pools[0],
      revoked_at: null,
    });
    const harmless = await ctlAsOperator(`nodes move ${alone.name} ${pools[0]}`, { terminal: true })
      .ended;
    expect(harmless).toMatchObject({ code: 0, stderr: '' });

    const scripted = await ctlAsOperator(`nodes move ${first.name} typo`).ended;
    expect(scripted).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('No zone is in pool typo'),
    });
  });

  it('names drained nodes and empty pools in a verdict', async () => {
    const { nodes, zone, pools } = await rolloutScene(stack(), 2, 1);
    await nodes[0].stop();
    await api('revokeNode', { params: { node: nodes[2].id } });
    expect((await ctlAsOperator(`nodes drain ${nodes[0].name} --for 30m`).ended).code).toBe(0);
    const waited = await ctl(`zones set ${zone.name} waf_level=low --yes --wait`).ended;
    const shown = await ctl(`zones propagation ${zone.name}`).ended;
    expect(waited).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('1 of 1 node confirmed'),
    });
    for (const text of [waited.stdout, shown.stderr]) {
      expect(text).toContain(`Left out 1 drained node: ${nodes[0].name}.`);
      expect(text).toContain(`Pool ${pools[1]} has no node`);
    }
    await ctlAsOperator(`nodes resume ${nodes[0].name}`).ended;
    expect((await ctl(`zones wait ${zone.name} --timeout 0`).ended).code).toBe(4);
  });
});
