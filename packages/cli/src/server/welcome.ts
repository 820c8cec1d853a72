import { join } from 'node:path';
import { connectionPath } from '../local-connection.ts';
import { writePrivateJson } from './credentials.ts';
import { shellWord, writeLaunchers } from './launchers.ts';
import type { LocalStack } from './local-stack.ts';
import { untilAborted } from './shutdown.ts';

/** Says where everything is, with `tidemark` commands to try, and returns when it is to stop. */
export async function welcomeAndStay(
  stack: LocalStack,
  examples: string[],
  otherCommands: string[] = [],
): Promise<void> {
  // This tells other programs that everything is ready.
  await writePrivateJson(connectionPath(stack.dataDir), stack.connection);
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
  await untilAborted(stack.signal);
}
