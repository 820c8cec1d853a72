import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findPrograms, freePort } from '@tidemark/embedded';
import { shellWord } from '../server/launchers.ts';
import type { LocalStack } from '../server/local-stack.ts';
import { bundlesOf } from './bundle.ts';
import { issueCertificate } from './certificates.ts';
import { type DemoNode, removeNode, startDemoAgent } from './fleet.ts';
import { LOOPBACK } from './origins.ts';
import { startSecondary } from './secondary.ts';

const INJECTION = '?id=1%27%20OR%201=1--';
const PROGRAMS = [
  'nsd',
  'nsd-checkzone',
  'nginx',
  'modsecurity-module',
  'modsecurity-crs',
  'knotd',
  'dig',
] as const;
const NAMESERVERS = ['ns1.example.net', 'ns2.example.net'];

export interface RealEdges {
  /** Commands that ask the edges themselves about a zone. */
  examples(zone: string): string[];
  /** Gives the zone a certificate from an authority of the demo's own. Returns the version. */
  serveHttps(zone: string): Promise<number>;
}

/**
 * Runs NSD and nginx for the first node of each pool, and lists them in the stack's connection.
 * The last node is a stock Knot.
 */
export async function startRealEdges(stack: LocalStack, nodes: DemoNode[]): Promise<RealEdges> {
  const onProgress = (line: string): void => console.error(line);
  const { dig, knotd } = await findPrograms(PROGRAMS, { signal: stack.signal, onProgress });

  const edges: NonNullable<LocalStack['connection']['edges']> = [];
  for (const node of nodes) {
    if (node !== nodes.find(({ pool }) => pool === node.pool)) {
      // Left by an earlier run without real servers, it would hold up every wait.
      await removeNode(stack.operator, node.name);
      continue;
    }
    const edge = {
      name: node.name,
      dns_port: await freePort(),
      http_port: await freePort(),
      https_port: await freePort(),
    };
    const addresses = {
      dns_address: `${LOOPBACK}:${edge.dns_port}`,
      http_address: `${LOOPBACK}:${edge.http_port}`,
      https_address: `${LOOPBACK}:${edge.https_port}`,
    };
    await startDemoAgent(stack, node, {
      nameservers: NAMESERVERS,
      bundles: bundlesOf(stack, node),
      nsd: { listen: addresses.dns_address },
      nginx: {
        listen: addresses.http_address,
        listen_tls: addresses.https_address,
        allow_origins: `${LOOPBACK}/32`,
      },
    });
    await stack.operator.call('moveNode', { params: { node: node.name }, body: addresses });
    console.log(
      `Started ${edge.name}: DNS on port ${edge.dns_port}, HTTP on port ${edge.http_port}, HTTPS on port ${edge.https_port}`,
    );
    edges.push(edge);
  }
  stack.connection.edges = edges;

  const secondary = nodes.at(-1) as DemoNode;
  const knotPort = await startSecondary(stack, secondary, knotd, NAMESERVERS);
  console.log(`Started ${secondary.name}: Knot as a secondary, with DNS on port ${knotPort}`);

  const caPath = join(stack.demoDir, 'ca.pem');
  async function serveHttps(zone: string): Promise<number> {
    const issuer = await issueCertificate('Tidemark demo CA');
    const { certificatePem, keyPem } = await issueCertificate(zone, {
      names: [zone, `*.${zone}`],
      issuer,
    });
    await writeFile(caPath, issuer.certificatePem);
    const params = { org: stack.connection.org, zone };
    const body = { certificate: certificatePem, key: keyPem, reason: 'Set up the demo', now: true };
    return (await stack.client.call('uploadCertificate', { params, body })).version;
  }

  const variables = Object.entries(dig.env).map(([name, value]) => `${name}=${shellWord(value)}`);
  const digCommand = [...variables, shellWord(dig.path)].join(' ');
  const examples = (zone: string): string[] =>
    edges
      .slice(-1)
      .flatMap(({ dns_port, http_port, https_port }) => [
        `${digCommand} +short @${LOOPBACK} -p ${dns_port} www.${zone}`,
        `${digCommand} +short @${LOOPBACK} -p ${knotPort} www.${zone}`,
        `curl --noproxy '*' -H 'Host: www.${zone}' 'http://${LOOPBACK}:${http_port}/'`,
        `curl --noproxy '*' -H 'Host: www.${zone}' 'http://${LOOPBACK}:${http_port}/${INJECTION}'`,
        `curl --noproxy '*' --cacert ${shellWord(caPath)} --resolve www.${zone}:${https_port}:${LOOPBACK} 'https://www.${zone}:${https_port}/'`,
      ]);
  return { examples, serveHttps };
}
