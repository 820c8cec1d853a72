import { join } from 'node:path';
import { LIMITS, routes, type ServiceName, serviceForPath } from '@tidemark/contracts';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually, runCommand, startCommand } from '../support/processes.ts';
import { addZone, readMetric, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startAnswerDropper } from './support/answer-dropper.ts';
import { Daemons } from './support/daemons.ts';
import { startNginx } from './support/nginx.ts';

const daemons = new Daemons();
let stack: Stack;
let replicas: Record<ServiceName, Stack['services'][ServiceName][]>;
let nginx: Awaited<ReturnType<typeof startNginx>>;

beforeAll(async () => {
  stack = await startStack({ separate: true, env: { TIDEMARK_TRUSTED_PROXIES: '127.0.0.1' } });
  daemons.onStop(stack.stop);
  const pairs = Object.entries(stack.services).map(async ([name, first]) => [
    name,
    [first, await stack.startReplica(name as ServiceName)],
  ]);
  replicas = Object.fromEntries(await Promise.all(pairs));
  nginx = await startNginx(daemons, replicas);
});
afterAll(() => daemons.stop());

test('every route reaches its service, and metrics reach nobody', async () => {
  // A service answers 404 to a route of another, before it looks for a token.
  for (const { method, path, access } of Object.values(routes)) {
    const { status } = await nginx.send(method, path.replaceAll(':', ''));
    const expected = access === 'anyone' ? [200, 422] : [401];
    expect(expected, `${method} ${path} to ${serviceForPath(path)}`).toContain(status);
  }
  for (const path of [
    '/metrics',
    '/metrics?a',
    '//metrics',
    '/%6detrics',
    '/v1/edge/../../metrics',
  ]) {
    expect((await nginx.send('GET', path)).status, path).toBe(404);
  }
});

test("a request's id is in the answer and in both logs, and its token in neither", async () => {
  const { token } = stack;
  const made = (await nginx.send('GET', '/v1/whoami', { token })).headers['x-request-id'];
  expect(made).toMatch(/^[0-9a-f]{32}$/);
  await nginx.send('GET', '/v1/whoami', { token, headers: { 'x-request-id': 'deploy-7' } });

  await eventually(async () => {
    const ofConfig = replicas.config.map((replica) => replica.process.output()).join('');
    for (const log of [await nginx.readLog(), ofConfig]) {
      for (const id of [made, 'deploy-7']) expect(log).toContain(`"request_id":"${id}"`);
      expect(log).not.toContain(token);
    }
  });
});

test("a zone change may be 32 MiB, and nginx's refusal is a problem document", async () => {
  const zone = await addZone(stack, 'large.test', []);
  const send = (bytes: number) =>
    nginx.send('PATCH', zone.path, { token: stack.token, body: '{}'.padEnd(bytes) });
  expect((await send(LIMITS.zoneBodyBytes)).status).toBe(200);
  const refused = await send(LIMITS.zoneBodyBytes + 1);
  expect(refused).toMatchObject({ status: 413, body: { code: 'body_too_large' } });
});

test('a poll is held, and events come as they happen', async () => {
  const { node, zone } = await setScene(stack);
  const stream = await nginx.open('GET', `${zone.path}/propagation/events`, stack);
  onTestFinished(() => void stream.destroy());
  let received = '';
  stream.setEncoding('utf8').on('data', (text) => {
    received += text;
  });
  const body = { applied: node.cursor, wait: 30 };
  const poll = nginx.send('POST', '/v1/edge/poll', { token: node.token, body });
  await eventually(async () => {
    const held = replicas['poll-gateway'].map(({ url }) =>
      readMetric(url, 'tidemark_gateway_held_polls'),
    );
    expect(await Promise.all(held)).toContain(1);
  });

  await zone.change();
  expect((await poll).body.zones).toMatchObject([{ version: 2 }]);
  await eventually(() => expect(received).toMatch(/event: change\n.*"desired_version":2.*\n\n$/));
});

test('a zone change whose answer is lost with its replica makes one version', async () => {
  const zone = await addZone(stack, 'once.test', []);
  // Stands for a replica that dies between its commit and its answer.
  const dying = await startAnswerDropper(daemons, stack.services.config.url);
  const ingress = await startNginx(daemons, {
    ...replicas,
    config: [dying, stack.services.config],
  });

  for (const version of [1, 2]) {
    const body = { changes: [{ op: 'add', name: '@', type: 'TXT', value: `v${version}` }] };
    const sending = { token: stack.token, body, headers: { 'if-match': `"${version}"` } };
    const answer = await ingress.send('POST', `${zone.path}/changes`, sending);
    expect(answer).toMatchObject({ status: 200, body: { version: version + 1, changed: true } });
  }
  expect(dying.dropped).toContain(`POST ${zone.path}/changes`);

  // No key covers this one, so it must not be repeated.
  const path = `/v1/orgs/${stack.org}/tokens`;
  const sending = { token: stack.operatorToken, body: { name: 'twice', role: 'read' } };
  const answers = [
    await ingress.send('POST', path, sending),
    await ingress.send('POST', path, sending),
  ];
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 503]);
  expect(answers.find(({ status }) => status === 503)).toMatchObject({
    headers: { 'retry-after': '1' },
    body: { code: 'unavailable' },
  });
  const { items } = await stack.operator.call('listOrgTokens', { params: { org: stack.org } });
  expect(items.filter(({ name }) => name === 'twice')).toHaveLength(2);
});

test('changes reach a real agent, and no request fails, while each replica goes', {
  timeout: 300_000,
}, async () => {
  const { token } = await ScriptedNode.create(stack, 'behind-nginx');
  const zone = await addZone(stack, 'rolling.test', ['default']);
  const dir = join(await daemons.folder(), 'zones');
  const env = { TIDEMARK_URL: nginx.url, TIDEMARK_TOKEN: token };
  const agent = startCommand(['agent', '--dir', dir, '--ca-file', nginx.ca], env);
  onTestFinished(async () => void (await agent.stop()));

  let version = 1;
  async function changeAndWait() {
    const sending = { token: stack.token, body: { content: [`v${++version}`] } };
    const change = await nginx.send('PUT', `${zone.path}/records/@/TXT`, sending);
    expect(change).toMatchObject({ status: 200, body: { version } });
    const wait = await nginx.send('GET', `${zone.path}/propagation?wait=60`, stack);
    expect(wait).toMatchObject({ status: 200, body: { version, propagated: true } });
  }
  async function changeDuring(action: Promise<unknown>) {
    let isOver = false;
    const ended = action.then(() => {
      isOver = true;
    });
    do await changeAndWait();
    while (!isOver);
    await ended;
  }
  const toEach = (place: number, act: (replica: (typeof replicas.config)[0]) => unknown) =>
    Promise.all(Object.values(replicas).map((pair) => act(pair[place])));

  await changeAndWait();
  await changeDuring(toEach(0, (replica) => replica.stop('SIGTERM')));
  await changeDuring(toEach(0, (replica) => replica.start()));
  await changeDuring(toEach(1, (replica) => replica.stop('SIGKILL')));

  const args = 'ctl zones set rolling.test waf_level=high --yes --wait'.split(' ');
  const ctlEnv = { ...env, TIDEMARK_TOKEN: stack.token, NODE_EXTRA_CA_CERTS: nginx.ca };
  expect(await runCommand(args, ctlEnv)).toMatchObject({ code: 0 });
});
