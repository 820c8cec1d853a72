import type { Propagation } from '@tidemark/contracts';
import { ScriptedNode } from './scripted-node.ts';
import type { Stack } from './stack.ts';

const sceneCounts = new WeakMap<Stack, number>();

/** A zone of its own in a pool of its own, whose nodes have all confirmed version 1. */
export async function setScene(stack: Stack, nodeCount = 1) {
  sceneCounts.set(stack, (sceneCounts.get(stack) ?? 0) + 1);
  const pool = `pool-${sceneCounts.get(stack)}`;
  const nodes: ScriptedNode[] = [];
  for (let number = 1; number <= nodeCount; number++) {
    nodes.push(await ScriptedNode.create(stack, `${pool}-node-${number}`, pool));
  }
  const zone = await addZone(stack, `${pool}.test`, [pool]);
  for (const node of nodes) await node.sync();
  return { pool, nodes, node: nodes[0], zone };
}

export async function addZone(stack: Stack, name: string, pools: string[]) {
  const { client, org } = stack;
  const { zone_id: id } = await client.call('createZone', {
    params: { org },
    body: { name, pools },
  });
  const params = { org, zone: id };
  const path = `/v1/orgs/${org}/zones/${id}`;
  let edits = 0;

  async function propagation(query = '', token?: string): Promise<Propagation> {
    const { status, body } = await stack.request('GET', `${path}/propagation?${query}`, { token });
    if (status !== 200) throw new Error(`propagation answered ${status}: ${body.detail}`);
    return body;
  }

  return {
    id,
    name,
    path,
    propagation,
    /** Makes the next version and returns its number. */
    async change(text = `edit ${++edits}`) {
      const record = { ...params, name: '@', type: 'TXT' };
      return (await client.call('putRecordSet', { params: record, body: { content: [text] } }))
        .version;
    },
    async setPools(next: string[]) {
      return (await client.call('updateZone', { params, body: { pools: next } })).version;
    },
    delete: () => client.call('deleteZone', { params }),
    async row(node: { id: string }, token?: string) {
      return (await propagation('', token)).nodes.find((row) => row.node_id === node.id);
    },
  };
}

/** Resolves a metric of one process, such as how many polls it is holding. */
export async function readMetric(url: string, name: string): Promise<number | undefined> {
  const text = await (await fetch(`${url}/metrics`)).text();
  const line = text.split('\n').find((candidate) => candidate.startsWith(`${name} `));
  return line === undefined ? undefined : Number(line.slice(name.length));
}
