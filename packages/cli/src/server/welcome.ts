import { join } from 'node:path';
import { connectionPath } from '../local-connection.ts';
import { shellWord, writeLaunchers } from './launchers.ts';
import type { LocalStack } from './local-stack.ts';

/** Says where everything is, with `tidemark` commands to try. */
export async function printWelcome(
  stack: LocalStack,
  examples: string[],
  otherCommands: string[] = [],
): Promise<void> {
  const binDir = await writeLaunchers(stack.dataDir);
  const tidemark = shellWord(join(binDir, 'tidemark'));
  const lines = [
    '',
    `Tidemark is running at ${stack.connection.url}`,
    `  dashboard  ${stack.connection.url}/#token=${stack.connection.operator_token}`,
    `  tokens     ${connectionPath(stack.dataDir)}`,
    `  log        ${stack.logPath}`,
    '',
    'Try these in another terminal:',
    ...examples.map((example) => `  ${tidemark} ${example}`),
    ...otherCommands.map((command) => `  ${command}`),
    '',
    'To type just the name of the command there:',
    `  export PATH=${shellWord(binDir)}:"$PATH"`,
    '',
    'Press Ctrl-C to stop.',
  ];
  console.log(lines.join('\n'));
}
