import { Validator } from '@seriousme/openapi-schema-validator';
import { routes } from '@tidemark/contracts';
import { freePort } from '@tidemark/embedded';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { providerSettings, startProvider } from '../support/oidc-provider.ts';
import { eventually } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startReceiver } from '../teams/receiver.ts';

const providerPort = await freePort();
let stack: Stack;
let served: Awaited<ReturnType<Stack['request']>>;
/** By operationId, with every reference resolved. */
const operations = {};
const called = new Set<string>();
/** The operation of each request, by its id. */
const operationsById = new Map<string, string>();
const secrets: string[] = [];
const ajv = addFormats(new Ajv2020({ allowUnionTypes: true }));

beforeAll(async () => {
  // Nothing listens there, and no order is awaited.
  const directory = `http://127.0.0.1:${await freePort()}/dir`;
  stack = await startStack({
    env: {
      TIDEMARK_ACME_DIRECTORY: directory,
      TIDEMARK_WEBHOOK_ALLOW: '127.0.0.1',
      ...providerSettings(providerPort),
    },
  });
  served = await stack.request('GET', '/openapi.json', { token: null });
  const { paths } = new Validator().resolveRefs({ specification: structuredClone(served.body) });
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      operations[operation.operationId] = { ...operation, path, method: method.toUpperCase() };
    }
  }
});

afterAll(() => stack?.stop());

function expectToFit(schema, value) {
  ajv.validate(schema, value);
  expect(ajv.errors).toBeNull();
}

/** Calls an operation knowing only the document, and holds both request and answer to it. */
async function call(name: string, status: number, given = {}) {
  const { path, method, requestBody, responses } = operations[name];
  const params = { org: 'acme', zone: 'example.com', name: 'www', type: 'A', ...given.params };
  const url = path.replace(/{(\w+)}/g, (_match, key) => params[key]) + (given.query ?? '');
  const sentAs = given.headers?.['content-type'] ?? 'application/json';
  if (status < 300 && given.body) expectToFit(requestBody.content[sentAs].schema, given.body);
  if (status < 300 && !given.body) expect(requestBody?.required).not.toBe(true);

  const answer = await stack.request(method, url, { token: stack.operatorToken, ...given });
  expect(answer.status, `${name}: ${JSON.stringify(answer.body)}`).toBe(status);
  const { content, headers = {} } = responses[status];
  const [media] = answer.headers.get('content-type')?.split(';') ?? [];
  if (content || media) expectToFit(content[media].schema, answer.body);
  expect(answer.headers.has('etag'), name).toBe('ETag' in headers);
  called.add(name);
  operationsById.set(answer.headers.get('x-request-id') ?? '', name);
  if (answer.body?.token ?? answer.body?.secret)
    secrets.push(answer.body.token ?? answer.body.secret);
  return answer.body;
}

test('the document needs no token, and is valid OpenAPI 3.1', async () => {
  expect(served.status).toBe(200);
  const validator = new Validator();
  expect(await validator.validate(served.body)).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
});

test('it names its schemas, and types parameters as what they mean', () => {
  const { schemas } = served.body.components;
  expect(schemas.Propagation.properties.nodes.items.$ref).toMatch(/\/PropagationNode$/);
  expect(schemas.ZonePage.properties.items.items.$ref).toMatch(/\/Zone$/);
  expect(
    ajv.validate(operations.createOrg.requestBody.content['application/json'].schema, {
      nmae: 'x',
    }),
  ).toBe(false);

  const parameters = (name) =>
    Object.fromEntries(operations[name].parameters.map((p) => [p.name, p]));
  expect(parameters('getPropagation')).toMatchObject({
    version: { in: 'query', required: false, schema: { type: 'integer', minimum: 1 } },
    wait: { schema: { type: 'number' } },
    ignore_offline: { schema: { type: 'boolean', default: false } },
    status: { explode: false, schema: { type: 'array', items: { enum: expect.any(Array) } } },
  });
  expect(parameters('rollback')).toMatchObject({
    'If-Match': { in: 'header' },
    'Idempotency-Key': { in: 'header' },
  });
  for (const [id, { parameters, security }] of Object.entries(operations)) {
    expect(security).toEqual(id.endsWith('SignIn') ? [] : [{ bearer: [] }]);
    for (const { name, schema } of parameters) expect(schema.type, name).toBeDefined();
  }
});

async function callAccountRoutes() {
  await call('whoami', 200);
  await call('createOrg', 201, { body: { name: 'other' } });
  await call('listOrgs', 200);
  await call('getOrg', 200);
  await call('updateOrg', 200, { params: { org: 'other' }, body: { pools: ['default'] } });
  await call('createReaderToken', 201, { body: { role: 'read' } });
  await call('deleteOrg', 204, { params: { org: 'other' } });
  const reader = await call('createOrgToken', 201, { body: { name: 'ci', role: 'read' } });
  await call('listOrgTokens', 200);
  await call('getOrgToken', 200, { params: { token: reader.id } });
  await call('rotateOrgToken', 200, { params: { token: reader.id } });
  await call('deleteOrgToken', 204, { params: { token: reader.id } });
  const params = { token: (await call('createOperatorToken', 201, { body: { name: 'o' } })).id };
  await call('listTokens', 200, { query: '?role=operator' });
  await call('getToken', 200, { params });
  await call('rotateToken', 200, { params });
  await call('deleteToken', 204, { params });
}

async function callSignInRoutes() {
  const redirect_uri = `${stack.url}/sign-in`;
  const provider = await startProvider(providerPort, redirect_uri);
  onTestFinished(provider.stop);
  await call('getSignIn', 200, { token: null });
  const { url, verifier } = await call('startSignIn', 200, { token: null, body: { redirect_uri } });
  const body = { callback_url: await provider.signIn(url, 'ada'), verifier };
  const { token } = await call('finishSignIn', 201, { token: null, body });
  await call('signOut', 204, { token });
}

async function callZoneRoutes() {
  await call('createZone', 200, { body: { name: 'example.com' }, query: '?dry_run=true' });
  await call('createZone', 201, { body: { name: 'example.com' } });
  await call('updateZone', 200, { body: { settings: { waf_level: 'high' } } });
  await call('putRecordSet', 200, { body: { content: ['192.0.2.1'] } });
  const changes = [{ op: 'add', name: '@', type: 'TXT', value: 'hello' }];
  await call('changeZone', 200, { body: { changes } });
  for (const name of ['listZones', 'getZone', 'listRecords', 'getRecordSet', 'listVersions']) {
    await call(name, 200);
  }
  for (const name of ['getVersion', 'listVersionDiff', 'getOverwrite']) {
    await call(name, 200, { params: { version: 3 } });
  }
  await call('lookUp', 200, { body: { records: [{ name: 'www', type: 'A' }] } });
  const body = await call('exportZoneFile', 200);
  await call('deleteRecordSet', 200);
  await call('importZoneFile', 200, { body, headers: { 'content-type': 'text/dns' } });
  await call('rollback', 200, { body: { version: 3 } });

  const files = [{ path: 'a', content_base64: 'YQ==' }];
  await call('createZone', 201, { body: { name: 'haproxy', kind: 'files', files } });
  const params = { zone: 'haproxy', path: 'conf.d/b' };
  await call('putFile', 200, {
    params,
    body: 'b',
    headers: { 'content-type': 'application/octet-stream' },
  });
  for (const name of ['listFiles', 'getFile', 'deleteFile']) await call(name, 200, { params });
}

async function callRolloutRoutes() {
  for (const holder of ['Org', 'Zone']) {
    await call(`set${holder}RolloutPolicy`, 200, { body: { require_rollouts: true } });
    await call(`set${holder}RolloutPolicy`, 200, { body: { require_rollouts: false } });
    await call(`get${holder}RolloutPolicy`, 200);
  }
  const body = { settings: { waf_level: 'low' } };
  for (const ending of ['abortRollout', 'promoteRollout']) {
    const params = { rollout: (await call('startRollout', 201, { body })).id };
    // It has no nodes, so it soon pauses itself, and a pause after that changes nothing.
    await eventually(async () => {
      await call('resumeRollout', 200, { params });
      expect((await call('pauseRollout', 200, { params })).why).toContain('operator');
    });
    for (const name of ['resumeRollout', ending, 'getRollout', 'listRollouts', 'listRolloutDiff']) {
      await call(name, 200, { params });
    }
  }
}

async function callDnssecRoutes() {
  const params = { zone: 'signed.example' };
  await call('createZone', 201, { body: { name: params.zone } });
  const { keyPem } = await issueCertificate('key', { names: [params.zone] });
  await call('importKeys', 200, { params, body: { keys: [{ private_key: keyPem }] } });
  await call('abandonKey', 200, { params, body: { key_id: '0'.repeat(16) } });
  const stage = `dnssec = jsonb_set(dnssec, '{stage}', '"signed"') WHERE dnssec IS NOT NULL`;
  await query(stack.databaseUrl, `UPDATE zones SET ${stage}`);
  await call('rollOverKey', 200, { params, body: {} });
  await call('updateZone', 200, { params, body: { settings: { dnssec: 'off' } } });
  await call('confirmParent', 200, { params, body: { stage: 'removing_ds' } });
  await call('getDnssec', 200, { params });
  await call('deleteZone', 200, { params, query: '?force=true' });
}

async function callCertificateRoutes(token: string) {
  const challenge = { body: { fqdn: '_acme-challenge.example.com.', value: 'v' } };
  await call('presentChallenge', 409, { ...challenge, query: '?wait=0' });
  await call('cleanUpChallenge', 200, challenge);
  const { certificatePem, keyPem } = await issueCertificate('site', { names: ['example.com'] });
  await call('uploadCertificate', 200, { body: { certificate: certificatePem, key: keyPem } });
  await call('updateZone', 200, { body: { settings: { tls: 'auto' } } });
  for (const name of ['renewCertificate', 'getCertificate', 'listCertificates'])
    await call(name, 200);
  await call('poll', 200, { token, body: { applied: null, capabilities: ['tls_server'] } });
  const certificates = [{ zone_id: (await call('getZone', 200)).zone_id, id: 'a'.repeat(64) }];
  await call('fetchKeys', 200, { token, body: { certificates } });
}

async function callNodeRoutes() {
  const invitation = { pool: 'default', expires_in: '1h' };
  const { token: joinToken } = await call('createJoinToken', 201, { body: invitation });
  const { token } = await call('join', 201, { token: joinToken, body: { name: 'joined' } });
  const poll = (status) =>
    eventually(() => call('poll', status, { token, body: { applied: null } }));
  await poll(200);
  await call('reportTraffic', 204, { token, body: { rollouts: [] } });
  const { zone_id } = await call('getZone', 200);
  await call('reportSerials', 200, { token, body: { zones: [{ zone_id, serial: 3e9 }] } });
  const match = { blocked: true, rule: 942100, message: 'SQL', field: 'ARGS:q', method: 'GET' };
  const events = [{ ...match, zone_id, request_id: 'a'.repeat(32), path: '/' }];
  await call('reportWafEvents', 204, { token, body: { events } });
  await eventually(async () => expect((await call('listWafEvents', 200)).items).toHaveLength(1));
  await call('moveNode', 200, { params: { node: 'joined' }, body: { tls_keys: true } });
  await callCertificateRoutes(token);
  await callDnssecRoutes();
  await call('drainSelf', 200, { token, body: { for: '1m' } });
  await call('resumeSelf', 200, { token });
  const params = { node: (await call('createNode', 201, { body: { name: 'made' } })).id };
  await call('getPropagation', 200, { query: '?status=pending,offline&wait=0.01' });
  await call('getProbeTargets', 200);
  await call('getFleet', 200, { query: '?node=joined' });
  await call('moveNode', 200, { params, body: { pool: 'eu' } });
  await call('drainNode', 200, { params, body: { for: 60, reason: 'Patching' } });
  const reads = ['listNodes', 'getNode', 'getNodeImpact'];
  for (const name of [...reads, 'resumeNode', 'rotateNodeToken', 'revokeNode']) {
    await call(name, 200, { params });
  }
  await call('deleteNode', 204, { params });
  await call('leave', 200, { token });
  await poll(410);
}

async function callTeamRoutes() {
  const { url } = await startReceiver();
  for (const owner of ['Org', '']) {
    const params = { webhook: (await call(`create${owner}Webhook`, 201, { body: { url } })).id };
    const reads = [`test${owner}Webhook`, `list${owner}Webhooks`, `list${owner}Deliveries`];
    for (const name of [...reads, `list${owner}Audit`, `list${owner}Pools`])
      await call(name, 200, { params });
    await call(`delete${owner}Webhook`, 204, { params });
  }
  await call('listAllZones', 200, { query: '?stuck=true' });
  for (const name of ['getZoneOwner', 'identifyZone', 'getAttention', 'getOrgAttention'])
    await call(name, 200);
}

async function readFirstEvent() {
  const { path, responses } = operations.watchPropagation;
  const url = stack.url + path.replace('{org}', 'acme').replace('{zone}', 'example.com');
  const response = await fetch(url, { headers: { authorization: `Bearer ${stack.token}` } });
  let text = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes('\n\n')) break;
  }
  const [, event, data] = /^event: (.*)\ndata: (.*)/.exec(text);
  const described = responses[200].content[response.headers.get('content-type')];
  expectToFit(described['x-events'][event], JSON.parse(data));
  called.add('watchPropagation');
}

test('real answers of every route fit it, and so do refusals', async () => {
  await callAccountRoutes();
  await callSignInRoutes();
  await callZoneRoutes();
  await callRolloutRoutes();
  await callNodeRoutes();
  await callTeamRoutes();
  await readFirstEvent();

  await call('createOrg', 400, { body: '{' });
  await call('whoami', 401, { token: null });
  await call('getFleet', 403, { token: stack.token });
  await call('getPropagation', 404, { params: { zone: 'unknown.example' } });
  await call('createZone', 409, { body: { name: 'example.com' } });
  await call('deleteZone', 412, { headers: { 'if-match': '"1"' } });
  await call('listZones', 422, { query: '?limit=0' });
  await call('deleteZone', 200);
  await call('restoreZone', 201);
  await call('createOrg', 201, { body: { name: 'heir' } });
  await call('moveZone', 200, { body: { org: 'heir' } });
  expect([...called].sort()).toEqual(Object.keys(routes).sort());
});

test('each of those calls that changed anything is in the audit log, without a secret', async () => {
  const { items } = await stack.operator.call('listAudit', { query: { limit: 1000 } });
  const audited = new Set(items.map(({ request_id }) => operationsById.get(request_id)));
  const changing = Object.keys(routes).filter((name) => routes[name].method !== 'GET');
  expect(changing.filter((name) => !audited.has(name)).sort()).toEqual([
    'fetchKeys',
    'lookUp',
    'poll',
    'reportTraffic',
    'reportWafEvents',
    'startSignIn',
    'testOrgWebhook',
    'testWebhook',
  ]);
  expect(secrets.length).toBeGreaterThan(5);
  for (const secret of [...secrets, 'secret-path', 'PRIVATE KEY', 'hello']) {
    expect(JSON.stringify(items)).not.toContain(secret);
  }

  expect(items).toContainEqual(
    expect.objectContaining({ action: 'node.revoked', actor: 'operator', subject: 'made' }),
  );
  expect(items).toContainEqual(
    expect.objectContaining({ action: 'node.revoked', actor: 'joined', actor_role: 'node' }),
  );
  expect(items).toContainEqual(expect.objectContaining({ action: 'org.deleted', org: 'other' }));
  const own = await stack.client.call('listOrgAudit', {
    params: { org: 'acme' },
    query: { limit: 1000 },
  });
  const ofAcme = items.filter(({ org }) => org === 'acme');
  // Work in the background may have added newer ones.
  expect(own.items.slice(-ofAcme.length)).toEqual(ofAcme);
  const paged = [];
  for await (const entry of stack.operator.list('listAudit', { query: { limit: 7 } }))
    paged.push(entry);
  expect(paged.slice(-items.length)).toEqual(items);
});
