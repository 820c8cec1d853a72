import assert from 'node:assert/strict';
import { TidemarkClient } from '@tidemark/client';
import { issueCertificate } from '../../../packages/cli/src/demo/certificates.ts';
import { eventually, whileRunning } from '../../support/processes.ts';
import type { ControlPlane } from './control-plane.ts';

const RECORDS = [
  { name: 'www', type: 'A', content: ['192.0.2.1'] },
  { name: '@', type: 'MX', ttl: 3600, content: ['10 mail.example.com.'] },
  { name: '@', type: 'TXT', content: ['a "quoted"; café'] },
];

export const SIGNED_ZONE = { org: 'customer', zone: 'signed.example' };
export const BUNDLE_FILE = { org: 'customer', zone: 'balancer', path: 'conf/haproxy.cfg' };
export const BUNDLE_TEXT = 'global\n  maxconn 100\n';

/** WAF settings, a certificate, a policy and a rollout. It is on no node, so nothing moves by itself. */
async function addStagedZone(writer: TidemarkClient, org: string) {
  const name = 'staged.example';
  const waf_exclusions = [{ rule: 942100, path: '/search', field: 'q' }];
  const settings = { waf_mode: 'detect', max_body_mb: 50, waf_exclusions } as const;
  await writer.call('createZone', { params: { org }, body: { name, pools: [], settings } });
  const params = { org, zone: name };
  const { certificatePem: certificate, keyPem: key } = await issueCertificate(name, {
    names: [name],
  });
  await writer.call('uploadCertificate', { params, body: { certificate, key } });
  await writer.call('setZoneRolloutPolicy', { params, body: { require_rollouts: true } });
  const { id } = await writer.call('startRollout', {
    params,
    body: { settings: { force_https: true } },
  });
  await writer.call('promoteRollout', { params: { ...params, rollout: id }, body: {} });
  const endings = ['', '/versions', '/certificate', '/rollout-policy', '/rollouts'];
  return endings.map((ending) => `/v1/orgs/${org}/zones/${name}${ending}`);
}

/**
 * A bounded organisation with a signing token, a signed zone and a bundle, on no node. Its zones
 * are never listed, since a later release renews the signatures and so raises the serial.
 */
async function addCustomer(operator: TidemarkClient) {
  const org = 'customer';
  await operator.call('createOrg', { body: { name: org } });
  await operator.call('updateOrg', { params: { org }, body: { pools: ['us'] } });
  await operator.call('createOrgToken', {
    params: { org },
    body: { name: 'terraform', role: 'write', signing: true },
  });
  const records = [{ name: '_ipp._tcp', type: 'TXT', content: ['("txtvers=1" "path=/")'] }];
  for (const body of [
    { name: SIGNED_ZONE.zone, records, settings: { dnssec: 'on' } },
    { name: 'balancer', kind: 'files' },
  ] as const) {
    await operator.call('createZone', { params: { org }, body: { ...body, pools: [] } });
  }
  await operator.call('putFile', { params: BUNDLE_FILE, body: BUNDLE_TEXT });
  const endings = ['', '/tokens', '/zones/signed.example/records', '/zones/balancer/files'];
  return endings.map((ending) => `/v1/orgs/${org}${ending}`);
}

/** Gives a control plane a past. Returns every secret by name, and the paths that show it all. */
export async function playScenario(plane: ControlPlane) {
  const { url, org, token, operator_token } = await plane.up();
  const secrets: Record<string, string> = { operator: operator_token, write: token };
  const operator = new TidemarkClient({ url, token: operator_token });
  const writer = new TidemarkClient({ url, token });
  const params = { org, zone: 'example.com' };

  for (const name of ['read', 'deleted']) {
    const body = { name, role: 'read' } as const;
    const issued = await operator.call('createOrgToken', { params: { org }, body });
    secrets[name] = issued.token;
    if (name === 'deleted') await operator.call('deleteToken', { params: { token: issued.id } });
  }
  const joining = { pool: 'default', expires_in: '1d' };
  const pools = { agent: 'default', moved: 'default', revoked: 'default', rejecting: 'default' };
  for (const [name, pool] of Object.entries({ ...pools, distant: 'us' })) {
    secrets[name] = (await operator.call('createNode', { body: { name, pool } })).token;
  }
  secrets.join = (await operator.call('createJoinToken', { body: joining })).token;
  const agent = plane.startAgent(url, secrets.agent);

  const cursors: Record<string, string> = {};
  /** Fetches the present configuration and confirms it. */
  async function confirm(name: string, rejected = []) {
    const node = new TidemarkClient({ url, token: secrets[name] });
    const { cursor } = await node.call('poll', { body: { applied: cursors[name] ?? null } });
    await node.call('poll', { body: { applied: cursor, rejected } });
    cursors[name] = cursor;
  }
  /** A gateway can be a moment behind, so the nodes poll until the fleet shows them current. */
  function settle(names: string[], rejected = []) {
    return whileRunning(agent, async () => {
      for (const name of names) await confirm(name, name === 'rejecting' ? rejected : []);
      const { nodes } = await operator.call('getFleet');
      const settling = nodes.filter(({ name }) => name === 'agent' || names.includes(name));
      assert(
        settling.every(({ status }) => status === 'synced'),
        `${JSON.stringify(settling)}\n${agent.output()}`,
      );
    });
  }

  const zoneIds: string[] = [];
  for (const body of [
    { name: 'example.com', records: RECORDS, reason: 'Move in' },
    { name: 'example.net', pools: ['default', 'us'], settings: { origin: 'https://example.com' } },
    { name: 'example.org', records: RECORDS },
  ]) {
    zoneIds.push((await writer.call('createZone', { params: { org }, body })).zone_id);
  }
  const stagedPaths = await addStagedZone(writer, org);
  const customerPaths = await addCustomer(operator);
  await settle(['moved', 'revoked', 'rejecting', 'distant']);
  const changes = [{ op: 'add', name: 'www', type: 'A', value: '192.0.2.2' }] as const;
  await writer.call('changeZone', { params, body: { changes, reason: 'A second server' } });
  await writer.call('rollback', { params, body: { version: 1 } });
  await settle(['moved', 'revoked', 'rejecting']);

  // The moved node does not poll again, so it stays retiring from the zones of its first pool.
  await operator.call('moveNode', { params: { node: 'moved' }, body: { pool: 'us' } });
  await operator.call('revokeNode', { params: { node: 'revoked' } });
  await writer.call('deleteZone', { params: { org, zone: 'example.org' } });
  await writer.call('updateZone', { params, body: { settings: { waf_level: 'high' } } });
  const rejection = { zone_id: zoneIds[0], version: 4, serving_version: 3, reason: 'No rules' };
  await settle(['rejecting', 'distant'], [rejection]);
  await eventually(async () => {
    const { summary } = await writer.call('getPropagation', { params });
    const { converged, lagging, retiring, revoked } = summary;
    assert.deepEqual([converged, lagging, retiring, revoked], [1, 1, 1, 1]);
    assert.equal((await operator.call('getFleet')).summary.pending, 0);
  });
  await agent.stop();

  const zones = `/v1/orgs/${org}/zones`;
  const paths = [
    ...['/v1/orgs', '/v1/tokens', `/v1/orgs/${org}/tokens`, '/v1/nodes', '/v1/fleet', zones],
    ...zoneIds.slice(0, 2).map((id) => `${zones}/${id}/records`),
    ...zoneIds.flatMap((id) => [`${zones}/${id}/versions`, `${zones}/${id}/propagation`]),
    ...stagedPaths,
    ...customerPaths,
  ];
  const { keys } = await operator.call('getDnssec', { params: SIGNED_ZONE });
  return { url, org, secrets, cursors, paths, keys };
}
