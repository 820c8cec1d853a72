import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { RecordSet } from '@tidemark/contracts';
import { freePort } from '@tidemark/embedded';
import { writeFiles } from '../../bundles/write-files.ts';
import { dnsClient, keyOfToken } from '../../dns-updates/client.ts';
import { createSigner, SETTINGS, zoneOn } from '../../route53/scene.ts';
import { runCommand, startCommand } from '../../support/processes.ts';
import { startTidemark } from '../systems/tidemark.ts';
import type { Scope } from '../tools.ts';

export const USUAL = { nodes: 100, zones: 200, sets: 2000, versions: 30, files: 100, imports: 20 };
export const [PLAIN, SIGNED, BUNDLE] = ['plain.test', 'signed.test', 'balancer'];
/** Has one real agent. The simulated nodes, which could not serve a signed zone, are in `default`. */
export const AGENT_POOL = 'real';

export type Scene = Awaited<ReturnType<typeof startScene>>;

/** Names of one to three labels in no order, with several types and sizes of value. */
export function mixedRecords(count: number): RecordSet[] {
  return Array.from({ length: count }, (_unused, place) => {
    const noise = createHash('sha256').update(String(place)).digest('hex');
    const parents = ['', `.r${place % 7}`, `.svc${place % 97}.r${place % 7}`][place % 3];
    const [type, ...content] = [
      ['A', `192.0.2.${place % 250}`, `198.51.100.${place % 250}`],
      ['AAAA', `2001:db8::${noise.slice(0, 4)}:1`],
      ['CNAME', `${noise.slice(0, 12)}.cdn.example.net.`],
      ['TXT', `verification=${noise.repeat(1 + (place % 4))}`],
      ['MX', '10 mx1.example.net.', '20 mx2.example.net.'],
    ][place % 5];
    const name = `n${noise.slice(0, 6 + (place % 9))}-${place}${parents}`;
    return { name, type, ttl: 300 * (1 + (place % 3)), content };
  });
}

/** An installation with every kind of thing in it, at a multiple of the usual size. */
export async function startScene(scope: Scope, scale: number) {
  const size = Object.fromEntries(
    Object.entries(USUAL).map(([what, count]) => [what, count * scale]),
  ) as typeof USUAL;
  const dns = { host: '127.0.0.1', port: await freePort() };
  const env = { ...SETTINGS, TIDEMARK_DNS_LISTEN: `${dns.host}:${dns.port}` };
  const tidemark = await startTidemark(scope, size, { env });
  const { stack } = tidemark;
  const { client, operator, org } = stack;
  const dir = await scope.tempDir();

  async function ctl(line: string, token = stack.token): Promise<void> {
    const settings = { ...stack.ctlEnv, TIDEMARK_TOKEN: token };
    const { code, stderr } = await runCommand(['ctl', ...line.split(' ')], settings);
    if (code !== 0) throw new Error(`${line}: ${stderr}`);
  }

  const pools = [AGENT_POOL];
  const { token } = await operator.call('createNode', { body: { name: 'real', pool: AGENT_POOL } });
  const bundles = { [`${org}/${BUNDLE}`]: { dir: 'bundle', check: 'true', reload: 'true' } };
  const config = join(dir, 'agent.json');
  await writeFile(
    config,
    JSON.stringify({ url: stack.url, token, dir: 'zones', format: 'zone', bundles }),
  );
  const agent = startCommand(['agent', '--config', config]);
  scope.defer(() => agent.stop());
  scope.watch(agent.finished.then(() => Promise.reject(new Error(agent.output()))));

  const records = mixedRecords(size.sets);
  for (const body of [
    { name: PLAIN, pools, records },
    { name: SIGNED, pools, records, settings: { dnssec: 'on' } },
    { name: BUNDLE, pools, kind: 'files' },
  ] as const) {
    await client.call('createZone', { params: { org }, body, timeoutMs: 120_000 });
  }
  for (let version = 0; version < size.versions; version++) await tidemark.change(PLAIN);
  for (let place = 0; place < size.files; place++) {
    const content = `backend b${place}\n`.repeat(1 + (place % 200));
    writeFiles(join(dir, 'source'), { [`d${place % 13}/${place}.cfg`]: content });
  }
  await ctl(`files sync ${BUNDLE} ${dir}/source --yes --wait`);
  await ctl(`zones wait ${SIGNED}`);
  await tidemark.startFleet({ discardsZones: true });

  const signer = await createSigner(stack);
  const key = keyOfToken(signer.token);
  const [hosted] = (await signer.aws.listHostedZonesByName({ DNSName: PLAIN })).HostedZones;
  return {
    ...tidemark,
    size,
    dir,
    records,
    ctl,
    aws: signer.aws,
    hostedZone: zoneOn(signer.aws, hosted.Id),
    dns: { server: dns, key, ...dnsClient(dns.port, key) },
  };
}
