import { issueCertificate } from '../../../packages/cli/src/demo/certificates.ts';
import type { Scope } from '../tools.ts';
import { startOrigin } from './edge.ts';
import type { Tidemark } from './tidemark.ts';
import { startTrialFleet, waitUntilBaking } from './trial-fleet.ts';

const ZONES = 10;
const NODES = 10;

/** Another organisation's zones in that pool, each with a certificate and a rollout under way. */
export async function startSecureRollouts(scope: Scope, { stack }: Tidemark, pool: string) {
  const { operator } = stack;
  const { name: org } = await operator.call('createOrg', { body: { name: 'secure' } });
  const issuer = await issueCertificate('Benchmark CA');
  const settings = { origin: await startOrigin(scope) };
  const rollouts = [];
  for (let place = 0; place < ZONES; place++) {
    const zone = `secure-${place}.test`;
    const params = { org, zone };
    const records = [{ name: '@', type: 'A', ttl: 300, content: ['192.0.2.1'] }];
    await operator.call('createZone', {
      params: { org },
      body: { name: zone, pools: [pool], settings, records },
    });
    const { certificatePem, keyPem } = await issueCertificate(zone, { names: [zone], issuer });
    await operator.call('uploadCertificate', {
      params,
      body: { certificate: certificatePem, key: keyPem },
    });
    const { id } = await operator.call('startRollout', {
      params,
      body: { settings: { waf_level: 'high' }, waves: ['10%'], bake: '1h' },
    });
    rollouts.push({ ...params, rollout: id });
  }
  for (const params of rollouts) await waitUntilBaking(operator, params);
}

/** Keeps rollouts and certificates in use on a pool of their own, with traffic, until the scope ends. */
export async function useRolloutsAndCertificates(scope: Scope, tidemark: Tidemark): Promise<void> {
  const pool = 'secure';
  const tokens: string[] = [];
  for (let place = 0; place < NODES; place++) {
    const body = { name: `secure-${place}`, pool };
    tokens.push((await tidemark.stack.operator.call('createNode', { body })).token);
  }
  const withTraffic = await startTrialFleet(scope, { ...tidemark, tokens });
  await startSecureRollouts(scope, tidemark, pool);
  scope.watch(withTraffic(() => new Promise((resolve) => scope.defer(resolve))));
}
