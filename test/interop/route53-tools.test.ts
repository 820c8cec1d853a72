import { X509Certificate } from 'node:crypto';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { Agent } from 'node:https';
import { join } from 'node:path';
import { findPrograms } from '@tidemark/embedded';
import { expect, onTestFinished, test } from 'vitest';
import { docsExample } from '../interfaces/docs.ts';
import { Daemons } from '../operations/support/daemons.ts';
import { startNginx } from '../operations/support/nginx.ts';
import { createZone, outcomeOf, recordSet, sdkFor } from '../route53/scene.ts';
import { CONDA_PYTHON_PACKAGES } from '../support/conda.ts';
import { startPebble } from './pebble.ts';
import { useRoute53Fleet } from './route53-scene.ts';

const { stack, startScene } = useRoute53Fleet();

async function startWithZone(pool: string) {
  const scene = await startScene(pool);
  const hosted = await createZone(scene.aws, scene.zone, pool);
  expect((await scene.aws.getChange({ Id: hosted.changeId })).ChangeInfo.Status).toBe('INSYNC');
  const example = async (heading: string) =>
    (await docsExample('zones/route53.md', heading)).replaceAll('example.com', scene.zone);
  return { ...scene, hosted, example };
}

test("the AWS CLI's waiter waits for a frozen edge, and fails for an undone change", {
  timeout: 240_000,
}, async () => {
  const { zone, ...scene } = await startWithZone('cli');
  await scene.runPastFrozenEdge(await scene.example('The AWS CLI'));
  expect(await scene.ask(`www.${zone}`, 'A')).toEqual([['192.0.2.1'], ['192.0.2.1']]);

  const id = await scene.hosted.change('UPSERT', recordSet(zone, 'A', '192.0.2.2'));
  await stack().client.call('rollback', {
    params: { org: stack().org, zone },
    body: { version: 2 },
  });
  const { code, stderr } = await scene.start(
    `aws route53 wait resource-record-sets-changed --id ${id}`,
  ).finished;
  expect([code, stderr]).toEqual([255, expect.stringContaining('it was undone by version 4')]);
});

test("Ansible's modules wait for a frozen edge, and then change nothing", {
  timeout: 240_000,
}, async () => {
  const { zone, folder, ...scene } = await startWithZone('ansible');
  const play = (tasks: string) =>
    writeFileSync(
      join(folder, 'play.yaml'),
      `- hosts: localhost\n  gather_facts: false\n  tasks:\n${tasks.replace(/^/gm, '    ')}`,
    );
  const [playbook, env] = ['exec ansible-playbook play.yaml', { LC_ALL: 'C.UTF-8' }];
  const task = await scene.example('Ansible');
  play(task);
  await scene.runPastFrozenEdge(playbook, env);
  expect(await scene.ask(`www.${zone}`, 'A')).toEqual(Array(2).fill(['192.0.2.1', '192.0.2.2']));

  const ofZone = `- amazon.aws.route53_zone: { zone: ${zone}, delegation_set_id: ansible }\n`;
  play(ofZone + task + task.replace('present', 'absent'));
  expect(await scene.run(playbook, env)).toMatch(/ok=3 +changed=1 /);
  expect(await scene.ask(`www.${zone}`, 'A')).toEqual(['ENOTFOUND', 'ENOTFOUND']);
});

test("certbot's plugin gets a wildcard certificate, and the CA asks the edge that was frozen", async () => {
  const { zone, folder, edges, ...scene } = await startWithZone('certbot');
  const pebble = await startPebble(edges[1].dnsPort);
  onTestFinished(pebble.stop);
  const { certbot, 'certbot-route53': plugin } = await findPrograms(['certbot', 'certbot-route53']);
  // Debian's own botocore takes no endpoint from the environment.
  const newer = join(folder, 'python');
  mkdirSync(newer);
  for (const name of ['boto3', 'botocore', 's3transfer'])
    symlinkSync(join(CONDA_PYTHON_PACKAGES, name), join(newer, name));
  const PYTHONPATH = [
    newer,
    ...[certbot, plugin].map(({ root }) => `${root}/usr/lib/python3/dist-packages`),
  ].join(':');
  const onLoopback = `certbot() {
    exec '${certbot.path}' --server ${pebble.directory} --config-dir certbot --work-dir certbot --logs-dir certbot \
      --non-interactive --agree-tos --email you@example.com "$@"
  }`;

  const env = { ...certbot.env, PYTHONPATH, REQUESTS_CA_BUNDLE: pebble.caFile };
  await scene.runPastFrozenEdge(`${onLoopback}\n${await scene.example('certbot')}`, env);
  const issued = new X509Certificate(readFileSync(join(folder, `certbot/live/${zone}/cert.pem`)));
  expect(issued.subjectAltName.split(', ').sort()).toEqual([`DNS:*.${zone}`, `DNS:${zone}`]);
  expect(await scene.hosted.list()).toHaveLength(2);
});

test('signatures hold behind the shipped ingress, also for a large batch and an odd query', async () => {
  const { token } = await startScene('ingress');
  const daemons = new Daemons();
  onTestFinished(() => daemons.stop());
  const replicas = Object.entries(stack().services).map(([name, replica]) => [name, [replica]]);
  const { url } = await startNginx(daemons, Object.fromEntries(replicas));
  const config = { requestHandler: { httpsAgent: new Agent({ rejectUnauthorized: false }) } };
  const aws = sdkFor(url, token, config);
  const zone = await createZone(aws, 'ingress.example', 'ingress');
  const sets = Array.from({ length: 1000 }, (_, place) =>
    recordSet(`\\052.h${place}.ingress.example.`, 'A', '192.0.2.1'),
  );
  const Id = await zone.change('CREATE', ...sets);
  expect((await aws.getChange({ Id })).ChangeInfo.Status).toBe('INSYNC');
  expect(await zone.read('*.h7.ingress.example', 'A')).toEqual(sets[7]);
  expect(await zone.read("a+b !'(~.h7.ingress.example", 'A')).toEqual(sets[70]);
  const forged = sdkFor(url, { ...token, secret: 'wrong' }, config);
  expect(await outcomeOf(forged.listHostedZones())).toMatch(/^SignatureDoesNotMatch/);
});
