import { warnOfDemoNodes } from './demo-leftovers.ts';
import type { LocalFlags } from './local-flags.ts';
import { withLocalStack } from './local-stack.ts';
import { untilAborted } from './shutdown.ts';
import { printWelcome } from './welcome.ts';

export function up(flags: LocalFlags): Promise<void> {
  return withLocalStack(flags, async (stack) => {
    await warnOfDemoNodes(stack);
    await stack.publishConnection();
    await printWelcome(stack, ['ctl zones list', 'ctl nodes list', 'ctl --help']);
    await untilAborted(stack.signal);
  });
}
