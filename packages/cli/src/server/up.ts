import { readdir } from 'node:fs/promises';
import { type LocalFlags, type LocalStack, withLocalStack } from './local-stack.ts';
import { welcomeAndStay } from './welcome.ts';

/** The demo's agents end with it, but its nodes stay in the data and hold up every wait. */
async function warnOfDemoNodes(stack: LocalStack): Promise<void> {
  const demoNames = await readdir(stack.demoDir).catch((): string[] => []);
  if (demoNames.length === 0) return;
  const { nodes } = await stack.operator.call('getFleet');
  const left = nodes.filter(({ name, status }) => status !== 'revoked' && demoNames.includes(name));
  if (left.length === 0) return;
  console.error(
    `The demo has left ${left.length} of its nodes in this data, and a wait will not end without them.\n` +
      'Start afresh with --data, or once they are offline run: tidemark ctl nodes prune --silent-for 1s',
  );
}

export function up(flags: LocalFlags): Promise<void> {
  return withLocalStack(flags, async (stack) => {
    await warnOfDemoNodes(stack);
    await welcomeAndStay(stack, ['ctl zones list', 'ctl nodes list', 'ctl --help']);
  });
}
