import { readdir } from 'node:fs/promises';
import { demoDir, type LocalStack, operatorOf } from './local-stack.ts';

/** The demo's agents end with it, but its nodes stay in the data and hold up every wait. */
export async function warnOfDemoNodes(stack: LocalStack): Promise<void> {
  const demoNames = await readdir(demoDir(stack)).catch((): string[] => []);
  if (demoNames.length === 0) return;
  const { nodes } = await operatorOf(stack).call('getFleet');
  const left = nodes.filter(({ name, status }) => status !== 'revoked' && demoNames.includes(name));
  if (left.length === 0) return;
  console.error(
    `The demo has left ${left.length} of its nodes in this data, and a wait will not end without them.\n` +
      'Start afresh with --data, or once they are offline run: tidemark ctl nodes prune --silent-for 1s',
  );
}
