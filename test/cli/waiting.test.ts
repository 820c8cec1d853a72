import { expect, it } from 'vitest';
import { ORG, useStack } from './harness.ts';
import { start } from './run.ts';

const { ctl, api, addNode, addZone, getZone, setZone, stack } = useStack();

/** A zone in a pool of its own, served by one node that has confirmed version 1. */
async function servedZone(name: string) {
  const node = await addNode(`${name}-1`, name);
  const { zone_id } = await addZone(`${name}.test`, [name]);
  await node.sync();
  return { node, zone_id };
}

it('prints each node as it confirms, and exits 0 only after the last', async () => {
  const { node: first } = await servedZone('each');
  const second = await addNode('each-2', 'each');
  await second.sync();

  const run = ctl('records set --wait each.test www/A content=203.0.113.20 --yes');
  await run.printed('Waiting up to 2m for version 2 of each.test');
  await first.sync();
  await run.printed('✓ each-1 confirmed version 2');
  expect(run.child.exitCode).toBeNull();
  await second.sync();

  const { code, stdout } = await run.ended;
  expect(code).toBe(0);
  expect(stdout).toContain('+ www 300 A 203.0.113.20');
  expect(stdout).toContain('Version 2 of each.test is propagated: 2 of 2 nodes confirmed');
  expect(stdout).not.toContain('\u001b');
});

it('exits 4 when time runs out, says who is behind, and keeps the change', async () => {
  await servedZone('slow');
  const { code, stdout, stderr } = await ctl(
    'zones set slow.test waf_level=high -y --wait=1 --json',
  ).ended;
  expect(code).toBe(4);
  expect(JSON.parse(stdout)).toMatchObject({ version: 2, wait: { outcome: 'timeout' } });
  expect(stderr).toContain('The change itself was saved');

  const again = await ctl('zones wait slow.test --timeout 0').ended;
  expect(again.code).toBe(4);
  expect(again.stderr).toMatch(/slow-1 +(pending|lagging) +has confirmed version 1/);
});

it('still exits 4 when its reader has gone', async () => {
  await servedZone('piped');
  const run = ctl('zones set piped.test waf_level=high --yes --wait=1');
  run.child.stdout.destroy();
  const { code, stderr } = await run.ended;
  expect(code).toBe(4);
  expect(stderr).not.toContain('EPIPE');
});

it('exits 4 at once when the pools have no node', async () => {
  const { code, stderr } = await ctl('zones create empty.test --yes --wait=1h').ended;
  expect(code).toBe(4);
  expect(stderr).toContain('empty.test is not propagated: there is no node in its pools (default)');
});

it("fails fast on a rejection, and shows the node's reason as text", async () => {
  const { node, zone_id } = await servedZone('picky');
  const run = ctl('zones set picky.test waf_level=high --yes --wait=1h --fail-fast');
  await run.printed('Waiting up to');
  await node.sync([{ zone_id, version: 2, serving_version: 1, reason: 'bad\u001b[2J\nline' }]);

  const { code, stdout } = await run.ended;
  expect(code).toBe(4);
  expect(stdout).toContain('✗ picky-1 rejected version 2: bad\\u001b[2J\\nline');
});

it('leaves out offline nodes when told to, and names them', async () => {
  await servedZone('partial');
  await addNode('partial-silent', 'partial');
  const { code, stdout } = await ctl('zones wait partial.test --ignore-offline').ended;
  expect(code).toBe(0);
  expect(stdout).toContain('Left out 1 offline node: partial-silent');
});

it('waits for a retired node, and exits 3 if the zone changes again first', async () => {
  await servedZone('old');
  const taker = await addNode('new-1', 'new');
  const run = ctl('zones set old.test pools=new --yes --wait');
  await run.printed('Waiting up to');
  await taker.sync();
  await run.printed('✓ new-1');
  await setZone('old.test', { settings: { waf_level: 'off' } });

  const { code, stderr } = await run.ended;
  expect(code).toBe(3);
  expect(stderr).toMatch(/changed again, to version 3.*\n.*old-1 +retiring/);
});

it('exits 3 when the zone is deleted, while the deletion itself can be waited for', async () => {
  const { node } = await servedZone('doomed');
  await setZone('doomed.test', { settings: { waf_level: 'off' } });
  const waiting = ctl('zones wait doomed.test');
  await waiting.printed('Waiting up to');

  const deleting = ctl('zones delete doomed.test --yes --wait');
  expect((await waiting.ended).code).toBe(3);
  await deleting.printed('Waiting up to');
  await node.sync();
  expect((await deleting.ended).code).toBe(0);
  await expect(getZone('doomed.test')).rejects.toMatchObject({ status: 404 });
});

it('prints the propagation as OpenWAF Cloud did under that name', async () => {
  await servedZone('legacy');
  const env = { TIDEMARK_URL: stack().url, OPENWAF_TOKEN: stack().token };
  const runs = await Promise.all([
    start('ctl zones propagation legacy.test', { env }).ended,
    start('ctl zones propagation legacy.test', { env, program: 'openwaf-cloud' }).ended,
    start('zones propagation legacy.test', { env, program: 'openwaf-cloud' }).ended,
  ]);
  const firstLines = runs.map(({ stdout }) => stdout.split('\n')[0]);
  expect(firstLines).toEqual(['Desired version: 1', 'Versión deseada: 1', 'Versión deseada: 1']);
  expect(runs[2].stdout).toMatch(/^legacy-1 +converged +1 +- +\S+ +\d{4}-\S+Z +legacy$/m);

  const json = await ctl('zones propagation legacy.test --json').ended;
  const params = { org: ORG, zone: 'legacy.test' };
  expect(JSON.parse(json.stdout)).toEqual(await api('getPropagation', { params }));
});

it('watches a zone, and stops when its reader has gone', async () => {
  const { node } = await servedZone('watched');
  const run = ctl('zones propagation watched.test --watch');
  await run.printed('Version 1 of watched.test is propagated');
  await setZone('watched.test', { settings: { waf_level: 'off' } });
  await run.printed('Version 2 of watched.test is not propagated');
  await node.sync();
  await run.printed('Version 2 of watched.test is propagated');

  run.child.stdout.destroy();
  await setZone('watched.test', { settings: { waf_level: 'low' } });
  expect(await run.ended).toMatchObject({ code: 0, stderr: '' });
});

it('counts a large fleet on a terminal, and lists all of it in a pipe', async () => {
  await Promise.all(Array.from({ length: 45 }, (_, index) => addNode(`big-${index}`, 'big')));
  await addZone('big.test', ['big']);
  const onTerminal = await ctl('zones propagation big.test', { terminal: true }).ended;
  expect(onTerminal.stdout).toContain('… and 5 more (5 offline)');
  const inPipe = await ctl('zones propagation big.test').ended;
  expect(inPipe.stdout.match(/^big-\d+ +offline/gm)).toHaveLength(45);
});

it('rides out a restart, also when it begins in the middle of one', async () => {
  const { node } = await servedZone('restart');
  const early = ctl('zones set restart.test waf_level=high --yes --wait');
  const watching = ctl('zones propagation restart.test --watch');
  await early.printed('Waiting up to');
  await watching.printed('restart-1');

  await stack().services.propagation.stop('SIGKILL');
  const late = ctl('zones wait restart.test');
  await early.printed('trying again');
  await watching.printed('Lost the server');
  const impatient = await ctl('zones wait restart.test --timeout 1').ended;
  expect(impatient.code).toBe(4);

  await stack().services.propagation.start();
  await node.sync();
  expect([(await early.ended).code, (await late.ended).code]).toEqual([0, 0]);
  await watching.printed('Version 2 of restart.test is propagated');
});
