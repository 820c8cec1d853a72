import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stopServersIn } from '../../packages/agent/src/edges/create-edge.ts';
import { renderManyFieldsRules } from '../../packages/agent/src/edges/nginx/waf/many-fields.ts';
import { canEnter } from '../../packages/agent/src/edges/server-user.ts';
import { readAgentStatus } from '../../packages/agent/src/state/status-socket.ts';
import { askLocalSocket } from '../../packages/agent/src/system/sockets.ts';
import { runAgentCommand, spawnAgent, writeConfig } from '../agent/agent-process.ts';
import { startForTest } from '../agent/folder-node.ts';
import { healthCheck } from '../agent/health-check.ts';
import { ScriptedGateway } from '../agent/scripted-gateway.ts';
import { eventually } from '../support/processes.ts';
import { INJECTION, realEdge, site, startOrigin, withAddress, withSettings } from './real-edge.ts';

const BARRED_ORIGIN = 'http://127.0.0.2:9';

async function setUp() {
  const [edge, gateway] = [await realEdge(), await ScriptedGateway.start()];
  const settings = { url: gateway.url, token: 't', ...edge.settings, audit_interval: '100ms' };
  return { edge, gateway, settings, a: site('a.example', await startOrigin(), 'low') };
}

/** Asks without a pause until it is stopped, and gives every different answer. */
function keepAsking(ask: () => Promise<unknown>) {
  const answers = new Set();
  let isAsking = true;
  const asking = (async () => {
    while (isAsking) answers.add(await ask().catch(String));
  })();
  const stop = async () => {
    isAsking = false;
    await asking;
    return [...answers];
  };
  onTestFinished(async () => void (await stop()));
  return stop;
}

test('each server keeps its own last good version, also across a restart', async () => {
  const { edge, gateway, settings, a } = await setUp();
  const agent = startForTest(settings);
  const born = site('b.example', BARRED_ORIGIN);
  expect((await gateway.confirmed([a, born])).rejected).toMatchObject([
    { zone_id: born.zone_id, serving_version: null },
  ]);
  expect(await edge.lookUp('www.b.example')).toBe('192.0.2.1');

  const moved = withAddress(withSettings(a, { origin: BARRED_ORIGIN }), '192.0.2.9');
  const answers = async () => [
    await edge.lookUp('www.a.example'),
    (await edge.fetch(a.name)).status,
  ];
  expect((await gateway.confirmed([moved])).rejected).toMatchObject([
    { version: 3, serving_version: 1, reason: expect.stringContaining('does not allow') },
  ]);
  expect(await answers()).toEqual(['192.0.2.9', 200]);

  const alias = { name: 'www', type: 'CNAME', ttl: 300, content: ['b.example.'] };
  const broken = { ...moved, version: 4, records: [...moved.records, alias] };
  const { rejected, applied, boot_id } = await gateway.confirmed([broken]);
  expect(rejected).toMatchObject([{ version: 4, serving_version: null }]);
  await agent.stop();
  startForTest(settings);
  const poll = await gateway.next((next) => next.boot_id !== boot_id && next.applied === applied);
  expect([poll.rejected, await answers()]).toEqual([rejected, ['192.0.2.9', 200]]);
});

test('DNS takes changes while nginx cannot, and the node confirms none of them', async () => {
  const { edge, gateway, settings, a } = await setUp();
  const nested = join(edge.root, 'nested.conf');
  const include_file = join(edge.root, 'own.conf');
  writeFileSync(nested, '');
  writeFileSync(include_file, `include "${nested}";`);
  startForTest({ ...settings, nginx: { ...edge.nginx, include_file } });
  const { applied } = await gateway.confirmed([a]);

  writeFileSync(nested, 'no_such_directive on;');
  const cursor = gateway.publish([withAddress(withSettings(a, { waf_level: 'off' }), '192.0.2.9')]);
  await eventually(async () => expect(await edge.lookUp('www.a.example')).toBe('192.0.2.9'));
  expect(await gateway.next()).toMatchObject({
    applied,
    error: expect.stringContaining('no_such_directive'),
  });
  expect((await edge.fetch(a.name, INJECTION)).status).toBe(403);

  writeFileSync(nested, '');
  await gateway.next((poll) => poll.applied === cursor && poll.rejected.length === 0);
  expect((await edge.fetch(a.name, INJECTION)).status).toBe(200);
});

test("an edit of the operator's files is loaded unasked, and a typo is the node's own error", async () => {
  const { edge, gateway, settings, a } = await setUp();
  const [include_file, rules_file, nsdFile] = ['own.conf', 'own.rules', 'own.nsd'].map((name) =>
    join(edge.root, name),
  );
  const good = {
    [include_file]: 'large_client_header_buffers 4 16k; location = /own { return 204; }',
    [rules_file]: 'SecRule ARGS:evil "@streq yes" "id:1,phase:1,deny,status:403,msg:Evil"',
    [nsdFile]: 'key:\n  name: transfer\n  algorithm: hmac-sha256\n  secret: "c2VjcmV0"\n',
  };
  for (const path of Object.keys(good)) writeFileSync(path, '');
  const options = {
    ...settings,
    nginx: { ...edge.nginx, include_file, rules_file },
    nsd: { ...edge.nsd, include_file: nsdFile },
  };
  const agent = startForTest(options);
  await gateway.confirmed([a]);
  const statuses = async () => [
    (await edge.fetch(a.name, '/own')).status,
    (await edge.fetch(a.name, '/?evil=yes')).status,
  ];
  for (const [path, text] of Object.entries(good)) writeFileSync(path, text);
  await eventually(async () => expect(await statuses()).toEqual([204, 403]));
  await gateway.next();

  for (const path of Object.keys(good)) writeFileSync(path, 'no_such_directive on;\n');
  const namesAll = ({ error }) =>
    /nginx.rules_file.*nginx.include_file.*nsd.include_file/s.test(error);
  const { applied } = await gateway.next(namesAll);
  expect(applied).toBe(gateway.cursor);
  const status = await runAgentCommand(['status', '--state', edge.state]);
  expect(status).toEqual({ code: 1, output: expect.stringContaining('no_such_directive') });

  const changed = withAddress(a, '192.0.2.9', 'new');
  expect((await gateway.confirmed([changed])).rejected).toEqual([]);
  expect((await edge.fetch('new.a.example')).status).toBe(200);
  await agent.stop();
  startForTest(options);
  await gateway.next((poll) => poll.applied && namesAll(poll));
  expect([await edge.lookUp('new.a.example'), await statuses()]).toEqual(['192.0.2.9', [204, 403]]);

  for (const [path, text] of Object.entries(good)) writeFileSync(path, text);
  // nginx's test passes a port that is taken, and only the reload fails.
  writeFileSync(include_file, `listen ${new URL(gateway.url).host};`);
  rmSync(rules_file);
  await gateway.next(({ error }) =>
    /rules_file.*ENOENT.*include_file.*already in use/s.test(error),
  );
  expect(await statuses()).toEqual([204, 403]);
  for (const [path, text] of Object.entries(good)) writeFileSync(path, text);
  await gateway.next((poll) => poll.applied && poll.error === null);
  expect(statSync(join(edge.state, 'nginx', 'include_file')).mode & 0o077).toBe(0);
});

test("a location of the operator's that proxies past the WAF is an error until it is marked", async () => {
  const { edge, gateway, settings, a } = await setUp();
  const include_file = join(edge.root, 'own.conf');
  const line = `location /own { add_header A "#1; uwsgi_pass b"; "proxy_pass" ${a.settings.origin}; }`;
  writeFileSync(join(edge.root, 'nested.inc'), line);
  writeFileSync(include_file, `include "${edge.root}/*.inc";`);
  startForTest({ ...settings, nginx: { ...edge.nginx, include_file } });
  await gateway.confirmed([a]);
  await gateway.next(({ error }) => /proxy_pass are not inspected/.test(error));
  writeFileSync(include_file, `${line} # uninspected`);
  await gateway.next(({ error }) => !error);
});

test('a reload of the settings and a restart drop no query or request', async () => {
  const { edge, gateway, settings, a } = await setUp();
  onTestFinished(() => stopServersIn(edge.state));
  const health = await healthCheck();
  // Or NSD would drop some of the test's own queries.
  const include_file = join(edge.root, 'own.nsd');
  writeFileSync(include_file, 'server:\n  rrl-ratelimit: 0\n');
  const base = { ...settings, nsd: { ...edge.nsd, include_file }, health_listen: health.listen };
  const config = ['--config', writeConfig(edge.root, base)];
  const agent = spawnAgent(config);
  const barred = site('b.example', BARRED_ORIGIN);
  const { applied } = await gateway.confirmed([a, barred]);
  await health.becomes('200 ok');
  const stopQueries = keepAsking(() => edge.lookUp('www.a.example'));
  const stopRequests = keepAsking(async () => (await edge.fetch(a.name)).status);
  const stopHealthChecks = keepAsking(health.ask);
  const firstPoll = gateway.polls.length;

  function reloadWith(changes: object) {
    writeConfig(edge.root, { ...base, ...changes });
    process.kill(agent.pid, 'SIGHUP');
  }
  const logs = (text: string) => eventually(() => expect(agent.output()).toContain(text));
  reloadWith({ nginx: { ...edge.nginx, allow_origins: '127.0.0.0/8' } });
  await gateway.next((poll) => poll.applied === applied && poll.rejected.length === 0);
  reloadWith({ plain: 'sometimes' });
  await logs('plain: ');
  expect(await stopHealthChecks()).toEqual(['200 ok']);
  reloadWith({ token: undefined, token_file: 'missing-token' });
  await logs('missing-token');
  const { boot_id } = await gateway.confirmed([withAddress(a, '192.0.2.1', 'new')]);

  writeConfig(edge.root, base);
  expect(await agent.end('SIGUSR2')).toBe(0);
  const successor = spawnAgent(config);
  await gateway.next((poll) => poll.boot_id !== boot_id && poll.applied === gateway.cursor);
  await gateway.confirmed([withAddress(a, '192.0.2.1', 'newer')]);
  expect([await stopQueries(), await stopRequests()]).toEqual([['192.0.2.1'], [200]]);
  expect(gateway.polls.slice(firstPoll).filter((poll) => poll.error)).toEqual([]);

  // It notices the death of a server that it did not start, and stops one that it no longer wants.
  process.kill(Number(readFileSync(join(edge.state, 'nginx', 'nginx.pid'), 'utf8')), 'SIGKILL');
  await gateway.next((poll) => poll.error === 'nginx exited');
  await gateway.next((poll) => poll.applied);
  writeConfig(edge.root, { ...base, nginx: undefined });
  process.kill(successor.pid, 'SIGHUP');
  await eventually(() => expect(edge.fetch(a.name)).rejects.toThrow('ECONNREFUSED'));
  expect(await successor.end('SIGTERM')).toBe(0);
  expect(await edge.lookUp('www.a.example')).toBe('ECONNREFUSED');
});

test('settings that NSD cannot start with give way to the last that it could', async () => {
  const { edge, gateway, settings, a } = await setUp();
  const taken = new URL(gateway.url);
  const include_file = join(edge.root, 'own.nsd');
  writeFileSync(include_file, '');
  const options = { ...settings, nginx: undefined, nsd: { ...edge.nsd, include_file } };
  const agent = startForTest(options);
  const { boot_id, applied } = await gateway.confirmed([a]);
  agent.reload({ ...options, nsd: { listen: taken.host } });
  await gateway.next((poll) => poll.boot_id !== boot_id && poll.applied === applied);
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.1');

  const text = `server:\n  ip-address: 127.0.0.1@${taken.port}\n`;
  writeFileSync(include_file, text);
  const lastGood = join(edge.state, 'nsd', 'nsd.include_file.last-good');
  await eventually(() => expect(readFileSync(lastGood, 'utf8')).toBe(text));
  await agent.stop();
  startForTest(options);
  await gateway.next(
    (poll) => poll.applied && poll.error?.includes('nsd.include_file: NSD cannot start'),
  );
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.1');
});

test('a new nsd.include_file restarts nothing, and a typo in it is only an error', async () => {
  const { edge, gateway, settings, a } = await setUp();
  const health = await healthCheck();
  const base = { ...settings, nginx: undefined, health_listen: health.listen };
  const agent = startForTest(base);
  const { applied } = await gateway.confirmed([a]);
  await health.becomes('200 ok');
  const startedAt = () => statSync(join(edge.state, 'nsd', 'server.log')).ino;
  const before = startedAt();
  const stopHealthChecks = keepAsking(health.ask);

  const include_file = join(edge.root, 'own.nsd');
  writeFileSync(include_file, 'no-such-option: on\n');
  agent.reload({ ...base, nsd: { ...edge.nsd, include_file } });
  await gateway.next((poll) => poll.applied === applied && poll.error?.includes('no-such-option'));
  await gateway.confirmed([withAddress(a, '192.0.2.9')]);
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.9');

  writeFileSync(include_file, 'pattern:\n  name: mine\n');
  await gateway.next((poll) => poll.applied && poll.error === null);
  const control = join(edge.state, 'nsd', 'control.sock');
  const addZone = () => askLocalSocket(control, 'NSDCT1 addzone own.example mine\n', 10_000);
  expect(await addZone()).toBe('ok\n');
  expect([startedAt(), await stopHealthChecks()]).toEqual([before, ['200 ok']]);
});

test('a deleted state folder is made again, with the control plane away', async () => {
  const { edge, gateway, settings, a } = await setUp();
  const agent = startForTest(settings);
  const { applied, boot_id } = await gateway.confirmed([a]);
  gateway.intercept = () => ({ status: 503, body: {} });
  rmSync(edge.state, { recursive: true, maxRetries: 5 });
  await gateway.next((poll) => poll.applied === null);
  await gateway.next((poll) => poll.applied === applied && poll.error === null);
  const answers = async () => [
    await edge.lookUp('www.a.example'),
    (await edge.fetch(a.name)).status,
    (await edge.fetch(a.name, INJECTION)).status,
  ];
  await eventually(async () => {
    expect(await answers()).toEqual(['192.0.2.1', 200, 403]);
    expect(await readAgentStatus(edge.state)).toMatchObject({ serving: true });
    expect(readFileSync(join(edge.state, 'state.json'), 'utf8')).toContain(applied);
  });
  expect(statSync(edge.state).mode & 0o067).toBe(0);

  await agent.stop();
  startForTest(settings);
  await gateway.next((poll) => poll.boot_id !== boot_id && poll.applied === applied);
  expect(await answers()).toEqual(['192.0.2.1', 200, 403]);
  gateway.intercept = () => null;
  await gateway.confirmed([withSettings(a, { waf_level: 'off' })]);
  expect(await answers()).toEqual(['192.0.2.1', 200, 200]);
});

test('a WAF that has lost its rules is disclaimed and repaired', async () => {
  const { edge, gateway, settings, a } = await setUp();
  startForTest({ ...settings, nsd: undefined });
  const { applied } = await gateway.confirmed([a]);
  const [waf, empty] = [join(edge.state, 'waf'), join(edge.root, 'empty')];
  mkdirSync(empty);
  writeFileSync(join(empty, 'REQUEST-901.conf'), '# Nothing\n');
  rmSync(join(waf, 'crs'));
  symlinkSync(empty, join(waf, 'crs'));
  process.kill(Number(readFileSync(join(waf, 'nginx.pid'), 'utf8')), 'SIGHUP');

  await gateway.next((poll) => poll.applied === null && poll.error?.includes('test attack'));
  await gateway.next((poll) => poll.applied === applied);
  expect((await edge.fetch(a.name, INJECTION)).status).toBe(403);
  await expect(renderManyFieldsRules(empty)).rejects.toThrow('has no rules');

  cpSync(join(waf, 'crs'), empty, { recursive: true, dereference: true });
  rmSync(join(empty, 'REQUEST-901.conf'));
  writeFileSync(join(empty, 'REQUEST-942-APPLICATION-ATTACK-SQLI.conf'), '');
  await expect(renderManyFieldsRules(empty)).rejects.toThrow('has no rules in REQUEST-942');
});

test("nginx's own folders are made again", async () => {
  const { edge, gateway, settings, a } = await setUp();
  startForTest({ ...settings, nsd: undefined });
  await gateway.confirmed([a]);
  const folders = ['nginx/retired', 'nginx/client_body_temp', 'waf/client_body_temp'];
  const paths = folders.map((folder) => join(edge.state, folder));
  for (const path of paths) rmSync(path, { recursive: true });
  await eventually(() => expect(paths.filter((path) => !existsSync(path))).toEqual([]));
  await gateway.confirmed([withSettings(a, { waf_level: 'off' })]);
});

test('rules that turn the WAF off are not kept, and without the WAF no request passes', async () => {
  const { edge, gateway, settings, a } = await setUp();
  const rules_file = join(edge.root, 'own.rules');
  writeFileSync(rules_file, '');
  const agent = startForTest({ ...settings, nsd: undefined, nginx: { ...edge.nginx, rules_file } });
  await gateway.confirmed([a, site('open.example', a.settings.origin)]);
  writeFileSync(rules_file, 'SecAction "id:1,phase:1,pass,nolog,ctl:ruleEngine=Off"');
  while (!gateway.polls.at(-1).error?.includes('lets a test attack through')) {
    expect((await edge.fetch(a.name, INJECTION)).status).toBe(403);
  }
  await gateway.next((poll) => poll.applied);
  writeFileSync(rules_file, 'SecRuleEngine DetectionOnly');
  await gateway.next((poll) => !poll.error);
  expect((await edge.fetch(a.name, INJECTION)).status).toBe(403);

  onTestFinished(() => stopServersIn(edge.state));
  await agent.detach();
  await stopServersIn(edge.state, { except: ['nginx'] });
  const statusOf = async (host: string) => (await edge.fetch(host)).status;
  expect([await statusOf(a.name), await statusOf('open.example')]).toEqual([502, 200]);
});

test('a server that stalls for a moment is not killed', async () => {
  const { edge, gateway, settings, a } = await setUp();
  startForTest({ ...settings, nsd: undefined });
  const { applied } = await gateway.confirmed([a]);
  const masterPid = () => Number(readFileSync(join(edge.state, 'nginx', 'nginx.pid'), 'utf8'));
  const before = masterPid();
  process.kill(-before, 'SIGSTOP');
  const held = edge.fetch(a.name);
  await gateway
    .next((poll) => poll.applied === null)
    .finally(() => process.kill(-before, 'SIGCONT'));
  await gateway.next((poll) => poll.applied === applied);
  expect([(await held).status, masterPid()]).toEqual([200, before]);
});

test("NSD's user can reach its zone files by their whole path, but list no secret", async (context) => {
  context.skip(process.getuid() !== 0, 'only a root agent runs NSD as another user');
  const { edge, gateway, settings, a } = await setUp();
  chmodSync(edge.root, 0o755);
  startForTest({ ...settings, nginx: undefined });
  await gateway.confirmed([a]);
  expect(await canEnter(join(edge.state, 'nsd', 'zones'), 'nobody')).toBe(true);
  expect(statSync(edge.state).mode & 0o777).toBe(0o710);
});

test('a state folder that cannot be written is named, with the cause', async () => {
  const { edge, gateway } = await setUp();
  const file = join(edge.root, 'file');
  writeFileSync(file, '');
  const state = join(file, 'a', 'state');
  const flags = ['--url', gateway.url, '--token', 't', '--dir', join(edge.root, 'zones')];
  expect(await runAgentCommand([...flags, '--state', state])).toEqual({
    code: 1,
    output: expect.stringContaining(`state: cannot write to the folder ${state}: not a directory`),
  });
});
