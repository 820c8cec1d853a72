import { findPrograms, freePort } from '@tidemark/embedded';
import { shellWord } from '../server/launchers.ts';
import { type LocalStack, operatorOf } from '../server/local-stack.ts';
import { type DemoNode, removeNode, startDemoAgent } from './fleet.ts';
import { LOOPBACK } from './origins.ts';

const INJECTION = '?id=1%27%20OR%201=1--';
const PROGRAMS = [
  'nsd',
  'nsd-checkzone',
  'nginx',
  'modsecurity-module',
  'modsecurity-crs',
  'dig',
] as const;

export interface RealEdges {
  /** Commands that ask the edges themselves about a zone. */
  examples(zone: string): string[];
}

/** Runs NSD and nginx for the first node of each pool, and lists them in the stack's connection. */
export async function startRealEdges(stack: LocalStack, nodes: DemoNode[]): Promise<RealEdges> {
  const onProgress = (line: string): void => console.error(line);
  const { dig } = await findPrograms(PROGRAMS, { signal: stack.signal, onProgress });

  const edges: NonNullable<LocalStack['connection']['edges']> = [];
  for (const node of nodes) {
    if (node !== nodes.find(({ pool }) => pool === node.pool)) {
      // Left by an earlier run without real servers, it would hold up every wait.
      await removeNode(operatorOf(stack), node.name);
      continue;
    }
    const edge = { name: node.name, dns_port: await freePort(), http_port: await freePort() };
    await startDemoAgent(stack, node, {
      nameservers: ['ns1.example.net', 'ns2.example.net'],
      nsd: { listen: `${LOOPBACK}:${edge.dns_port}` },
      nginx: { listen: `${LOOPBACK}:${edge.http_port}`, allow_origins: `${LOOPBACK}/32` },
    });
    console.log(
      `Started ${edge.name}: DNS on port ${edge.dns_port}, HTTP on port ${edge.http_port}`,
    );
    edges.push(edge);
  }
  stack.connection.edges = edges;

  const variables = Object.entries(dig.env).map(([name, value]) => `${name}=${shellWord(value)}`);
  const digCommand = [...variables, shellWord(dig.path)].join(' ');
  const examples = (zone: string): string[] =>
    edges
      .slice(-1)
      .flatMap(({ dns_port, http_port }) => [
        `${digCommand} +short @${LOOPBACK} -p ${dns_port} www.${zone}`,
        `curl --noproxy '*' -H 'Host: www.${zone}' 'http://${LOOPBACK}:${http_port}/'`,
        `curl --noproxy '*' -H 'Host: www.${zone}' 'http://${LOOPBACK}:${http_port}/${INJECTION}'`,
      ]);
  return { examples };
}
