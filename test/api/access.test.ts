import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type RouteName, routes } from '@tidemark/contracts';
import { createLogger, createMetrics, readSettings } from '@tidemark/runtime';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startConfig } from '../../services/config/src/index.ts';
import { GATEWAY_ROUTES } from '../../services/poll-gateway/src/endpoint.ts';
import { startPropagation } from '../../services/propagation/src/index.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

const CALLERS = ['none', 'node', 'reader', 'stranger', 'deleted', 'joiner', 'fleetReader'] as const;
/** Let in: whatever the route then makes of an empty request. */
const IN = 'in';

// By caller, as above. The stranger has another organisation's write token.
const OPERATOR_ONLY = [401, 403, 403, 403, 401, 403, 403];
const READS_FLEET = [401, 403, 403, 403, 401, 403, IN];
const ANY_ACCOUNT = [401, 403, IN, IN, 401, 403, IN];
const READS_ORG = [401, 403, IN, 404, 401, 403, IN];
const WRITES_ORG = [401, 403, 403, 404, 401, 403, 403];
const NODE_ONLY = [401, IN, 403, 403, 401, 403, 403];
/** No provider is set up. */
const SIGNS_IN = CALLERS.map(() => 409);

const TABLE: Record<RouteName, (number | string)[]> = {
  whoami: ANY_ACCOUNT,
  listOrgs: ANY_ACCOUNT,
  getOrg: READS_ORG,
  createOrg: OPERATOR_ONLY,
  deleteOrg: OPERATOR_ONLY,
  updateOrg: OPERATOR_ONLY,
  getSignIn: CALLERS.map(() => IN),
  startSignIn: SIGNS_IN,
  finishSignIn: SIGNS_IN,
  // None of them came from a sign-in.
  signOut: [401, 403, 403, 403, 401, 403, 403],
  createOrgToken: WRITES_ORG,
  listOrgTokens: READS_ORG,
  getOrgToken: READS_ORG,
  rotateOrgToken: WRITES_ORG,
  deleteOrgToken: WRITES_ORG,
  createReaderToken: OPERATOR_ONLY,
  createOperatorToken: OPERATOR_ONLY,
  createJoinToken: OPERATOR_ONLY,
  listTokens: READS_FLEET,
  getToken: READS_FLEET,
  rotateToken: OPERATOR_ONLY,
  deleteToken: OPERATOR_ONLY,
  createNode: OPERATOR_ONLY,
  listNodes: READS_FLEET,
  getNode: READS_FLEET,
  moveNode: OPERATOR_ONLY,
  revokeNode: OPERATOR_ONLY,
  rotateNodeToken: OPERATOR_ONLY,
  deleteNode: OPERATOR_ONLY,
  getNodeImpact: READS_FLEET,
  drainNode: OPERATOR_ONLY,
  resumeNode: OPERATOR_ONLY,
  getFleet: READS_FLEET,
  listAllZones: READS_FLEET,
  getZoneOwner: READS_FLEET,
  listPools: READS_FLEET,
  listAudit: READS_FLEET,
  createWebhook: OPERATOR_ONLY,
  listWebhooks: READS_FLEET,
  deleteWebhook: OPERATOR_ONLY,
  testWebhook: OPERATOR_ONLY,
  listDeliveries: READS_FLEET,
  listOrgPools: READS_ORG,
  getOrgAttention: READS_ORG,
  identifyZone: READS_ORG,
  listRolloutDiff: READS_ORG,
  getAttention: READS_FLEET,
  listOrgAudit: READS_ORG,
  listOrgWebhooks: READS_ORG,
  listOrgDeliveries: READS_ORG,
  createOrgWebhook: WRITES_ORG,
  deleteOrgWebhook: WRITES_ORG,
  testOrgWebhook: WRITES_ORG,
  listZones: READS_ORG,
  getZone: READS_ORG,
  listRecords: READS_ORG,
  getRecordSet: READS_ORG,
  listVersions: READS_ORG,
  getVersion: READS_ORG,
  listVersionDiff: READS_ORG,
  getOverwrite: READS_ORG,
  exportZoneFile: READS_ORG,
  listFiles: READS_ORG,
  getFile: READS_ORG,
  putFile: WRITES_ORG,
  deleteFile: WRITES_ORG,
  getPropagation: READS_ORG,
  watchPropagation: READS_ORG,
  getProbeTargets: READS_ORG,
  lookUp: READS_ORG,
  listRollouts: READS_ORG,
  listWafEvents: READS_ORG,
  listCertificates: READS_ORG,
  getCertificate: READS_ORG,
  getDnssec: READS_ORG,
  getRollout: READS_ORG,
  getOrgRolloutPolicy: READS_ORG,
  getZoneRolloutPolicy: READS_ORG,
  createZone: WRITES_ORG,
  updateZone: WRITES_ORG,
  deleteZone: WRITES_ORG,
  restoreZone: WRITES_ORG,
  moveZone: OPERATOR_ONLY,
  putRecordSet: WRITES_ORG,
  deleteRecordSet: WRITES_ORG,
  changeZone: WRITES_ORG,
  rollback: WRITES_ORG,
  importZoneFile: WRITES_ORG,
  startRollout: WRITES_ORG,
  pauseRollout: WRITES_ORG,
  resumeRollout: WRITES_ORG,
  promoteRollout: WRITES_ORG,
  uploadCertificate: WRITES_ORG,
  renewCertificate: WRITES_ORG,
  rollOverKey: WRITES_ORG,
  importKeys: WRITES_ORG,
  abandonKey: WRITES_ORG,
  confirmParent: WRITES_ORG,
  presentChallenge: WRITES_ORG,
  cleanUpChallenge: WRITES_ORG,
  abortRollout: WRITES_ORG,
  setOrgRolloutPolicy: WRITES_ORG,
  setZoneRolloutPolicy: WRITES_ORG,
  join: [401, 403, 403, 403, 401, IN, 403],
  poll: NODE_ONLY,
  reportSerials: NODE_ONLY,
  reportTraffic: NODE_ONLY,
  reportWafEvents: NODE_ONLY,
  // This node has not declared that it serves TLS.
  fetchKeys: [401, 403, 403, 403, 401, 403, 403],
  drainSelf: NODE_ONLY,
  resumeSelf: NODE_ONLY,
  leave: NODE_ONLY,
};

const PUBLIC_PAGES = ['GET /openapi.json', 'GET,HEAD /*', 'HEAD,GET /assets/*'];

/** Valid, so that it is the token and not the body that gets these refused. */
const BODIES = {
  createZone: { name: 'intruder.test' },
  putRecordSet: { content: ['intruder'] },
  rollback: { version: 1 },
  startSignIn: { redirect_uri: 'http://127.0.0.1/sign-in' },
  finishSignIn: { callback_url: 'http://127.0.0.1/sign-in', verifier: 'v'.repeat(43) },
  createOrgToken: { name: 'wider', role: 'write', zones: ['pool-1.test'], records: ['*/TXT'] },
  importZoneFile: 'a 60 IN A 192.0.2.1\n',
  join: { name: 'joined' },
  poll: { applied: null },
  lookUp: {},
  createOrgWebhook: { url: 'http://localhost:1' },
  updateZone: { settings: { waf_level: 'off' } },
  changeZone: { changes: [{ op: 'delete', name: '@', type: 'TXT' }] },
  startRollout: { changes: [{ op: 'delete', name: '@', type: 'TXT' }] },
  reportSerials: { zones: [] },
  reportTraffic: { rollouts: [] },
  reportWafEvents: { events: [] },
  uploadCertificate: { certificate: '', key: '' },
  importKeys: { keys: [{ private_key: '' }] },
  abandonKey: { key_id: '0'.repeat(16) },
  confirmParent: { stage: 'off' },
  fetchKeys: { certificates: [] },
  presentChallenge: { fqdn: '_acme-challenge.pool-1.test.', value: 'v' },
  cleanUpChallenge: { fqdn: '_acme-challenge.pool-1.test.', value: 'v' },
  drainSelf: { for: '1m' },
  setOrgRolloutPolicy: { require_rollouts: true },
  setZoneRolloutPolicy: { require_rollouts: true },
};

let stack: Stack;
let scene: Awaited<ReturnType<typeof setScene>>;
let tokens: Record<(typeof CALLERS)[number], string | null>;
let readerId: string;
let rolloutId: string;
let webhookId: string;
let operatorsWebhookId: string;
let bundleId: string;
let narrow: Record<'otherZone' | 'otherRecords', string>;

beforeAll(async () => {
  stack = await startStack({ env: { TIDEMARK_LOG_LEVEL: 'debug' } });
  scene = await setScene(stack);
  await scene.zone.change();
  const { operator } = stack;
  const rollout = { settings: { waf_level: 'low' } };
  rolloutId = (await stack.request('POST', `${scene.zone.path}/rollouts`, { body: rollout })).body
    .id;
  const issue = (org: string, role: 'read' | 'write') =>
    operator.call('createOrgToken', { params: { org }, body: { name: role, role } });
  await operator.call('createOrg', { body: { name: 'rival' } });
  const [reader, stranger, deleted] = [
    await issue('acme', 'read'),
    await issue('rival', 'write'),
    await issue('acme', 'write'),
  ];
  await operator.call('deleteToken', { params: { token: deleted.id } });
  const joiner = await operator.call('createJoinToken', { body: { pool: 'eu', expires_in: '1h' } });
  readerId = reader.id;
  const params = { org: 'acme' };
  const bundle = { name: 'lb', kind: 'files' as const, files: [{ path: 'a', content: '' }] };
  bundleId = (await operator.call('createZone', { params, body: bundle })).zone_id;
  // Its one event never happens here, so nothing is sent to it.
  const webhook = { url: 'http://localhost:1', events: ['certificate.failing'] };
  webhookId = (await operator.call('createOrgWebhook', { params, body: webhook })).id;
  const limitTo = async (limits: object) =>
    (
      await operator.call('createOrgToken', {
        params,
        body: { name: 'narrow', role: 'write', ...limits },
      })
    ).token;
  operatorsWebhookId = (await operator.call('createWebhook', { body: webhook })).id;
  narrow = {
    otherZone: await limitTo({ zones: ['other.test'] }),
    otherRecords: await limitTo({ records: ['other/A'] }),
  };
  tokens = {
    none: null,
    node: scene.node.token,
    reader: reader.token,
    stranger: stranger.token,
    deleted: deleted.token,
    joiner: joiner.token,
    fleetReader: (await operator.call('createReaderToken', { body: { role: 'read' } })).token,
  };
});
afterAll(() => stack.stop());

async function statusOf(name: RouteName, token: string | null, org = 'acme') {
  const values = {
    org,
    zone: routes[name].path.includes('/files') ? bundleId : scene.zone.id,
    path: 'a',
    rollout: rolloutId,
    webhook: routes[name].path.includes(':org') ? webhookId : operatorsWebhookId,
    node: scene.node.id,
    token: readerId,
    name: '@',
    type: 'TXT',
    version: 1,
  };
  const { method, path } = routes[name];
  const body = BODIES[name];
  const response = await fetch(stack.url + path.replace(/:(\w+)/g, (_match, key) => values[key]), {
    method,
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
  await response.body?.cancel();
  return response.ok ? IN : response.status;
}

/** Starts the services in this process, to see what they hand to Fastify. */
async function readRegisteredRoutes() {
  const registered = GATEWAY_ROUTES.map(({ method, path }) => `${method} ${path}`);
  const watch = ({ fastify }) =>
    fastify.addHook('onRoute', ({ method, url }) => void registered.push(`${method} ${url}`));
  subscribe('fastify.initialization', watch);
  const settings = readSettings({
    TIDEMARK_DATABASE_URL: stack.databaseUrl,
    TIDEMARK_REDIS_URL: stack.redisUrl,
    TIDEMARK_NATS_URL: stack.natsUrl,
  });
  for (const start of [startConfig, startPropagation]) {
    await (
      await start({ settings, logger: createLogger('silent'), metrics: createMetrics() })
    ).close();
  }
  unsubscribe('fastify.initialization', watch);
  return registered;
}

test('every route that a service registers is in the table, is a public page, or needs a signature', async () => {
  const inTable = Object.keys(TABLE).map(
    (name) => `${routes[name].method} ${routes[name].path.replace(':path', '*')}`,
  );
  const registered = await readRegisteredRoutes();
  const signed = registered.filter((route) => /^POST \/$| \/2013-04-01\//.test(route));
  expect(registered.sort()).toEqual([...inTable, ...PUBLIC_PAGES, ...signed].sort());
  for (const route of signed) {
    const [method, path] = route.split(' ');
    const { status, body } = await stack.request(method, path, { token: stack.operatorToken });
    expect([status, body], route).toEqual([
      403,
      expect.stringContaining('MissingAuthenticationToken'),
    ]);
  }
});

test.each(Object.keys(TABLE) as RouteName[])(
  '%s keeps a narrow token within its limits',
  async (name) => {
    const { method, path, access } = routes[name];
    const statuses = [
      await statusOf(name, narrow.otherZone),
      await statusOf(name, narrow.otherRecords),
    ];
    if (access === 'anyone') expect(statuses).toEqual(TABLE[name].slice(0, 2));
    else if (
      !['read', 'write'].includes(access) ||
      path.includes('/webhooks') ||
      name === 'signOut'
    )
      expect(statuses).toEqual([403, 403]);
    else if (path.includes(':token')) expect(statuses).toEqual([404, 404]);
    else if (name === 'restoreZone') expect(statuses).toEqual([404, 409]);
    else if (method === 'GET' || access === 'read')
      expect(statuses).toEqual([path.includes(':zone') ? 404 : IN, IN]);
    else expect(statuses).toEqual([/:zone|acme/.test(path) ? 404 : 403, 403]);
  },
);

test.each(Object.entries(TABLE))('%s', async (name, expected) => {
  await eventually(async () => expect(await statusOf('poll', tokens.deleted)).toBe(401));
  const statuses = [];
  for (const caller of CALLERS) statuses.push(await statusOf(name, tokens[caller]));
  expect(statuses).toEqual(expected);
  if (routes[name].path.includes(':org/zones/:zone') && expected !== OPERATOR_ONLY)
    expect(await statusOf(name, tokens.stranger, 'rival')).toBe(404);
});

test('a suspended organisation reads all that it did, and is refused every change', async () => {
  const suspend = (suspended: boolean) =>
    stack.operator.call('updateOrg', { params: { org: 'acme' }, body: { suspended } });
  await suspend(true);
  for (const [name, row] of Object.entries(TABLE)) {
    if (row === READS_ORG) expect(await statusOf(name, stack.token), name).toBe(IN);
    if (row === WRITES_ORG) expect(await statusOf(name, stack.token), name).toBe(403);
  }
  await suspend(false);
});

test('an organisation lists only itself, and nothing above changed the zone', async () => {
  const { body } = await stack.request('GET', '/v1/orgs', { token: tokens.stranger });
  expect(body.items).toMatchObject([{ name: 'rival' }]);
  expect((await scene.zone.propagation()).desired_version).toBe(2);
});

test('a join token admits nodes to its pool until it expires, and never takes a node over', async () => {
  const join = (token: string) =>
    stack.request('POST', '/v1/join', { token, body: { name: 'web-1' } });
  const [first, second] = [await join(tokens.joiner), await join(tokens.joiner)];
  expect(first.body).toMatchObject({ name: 'web-1', pool: 'eu' });
  expect(second.body.name).toMatch(/^web-1-[0-9a-f]{8}$/);
  const brief = await stack.operator.call('createJoinToken', {
    body: { pool: 'eu', expires_in: '1ms' },
  });
  await eventually(async () => expect((await join(brief.token)).status).toBe(401));
});

test('a join that is repeated with its retry key makes one node', async () => {
  const body = { name: 'retried', retry_key: 'k'.repeat(32) };
  const join = () => stack.request('POST', '/v1/join', { token: tokens.joiner, body });
  const answers = [...(await Promise.all([join(), join()])), await join()];
  for (const answer of answers)
    expect(answer.body).toEqual({ ...answers[0].body, name: 'retried' });
});

test('no secret reaches the log', async () => {
  await stack.request('GET', `/v1/tokens/${stack.token}`, { token: stack.operatorToken });
  await stack.request('GET', `/v1/no-route/${stack.token}`, {
    headers: { 'x-request-id': 'lost-1' },
  });
  const log = await eventually(async () => {
    const text = await readFile(join(stack.dir, 'tidemark.log'), 'utf8');
    expect(text).toContain('"request_id":"lost-1","method":"GET","status":404');
    return text;
  });
  const passwords = [stack.databaseUrl, stack.redisUrl, stack.natsUrl].map(
    (url) => new URL(url).password,
  );
  for (const secret of [stack.token, stack.operatorToken, ...Object.values(tokens), ...passwords]) {
    if (secret) expect(log).not.toContain(secret);
  }
});
