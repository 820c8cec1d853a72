import { setFlagsFromString } from 'node:v8';
import { CommandError, EXIT } from '../exit.ts';
import type { Action, Flags } from './context.ts';
import { describeFailure } from './failure.ts';
import { Output } from './terminal/output.ts';

/** Runs a command's action and, however it ends, prints the one document that --json promises. */
export async function runAction(
  action: Action,
  args: unknown[],
  flags: Flags,
  isOpenWaf: boolean,
): Promise<void> {
  // Or the exit waits 50 ms for V8 to optimise fetch's HTTP parser, which is WebAssembly.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  const output = new Output({ json: flags.json });
  try {
    const exitCode = await action({ flags, output, isOpenWaf }, ...(args as never[]));
    process.exitCode = exitCode ?? EXIT.done;
  } catch (error) {
    const failure = describeFailure(error);
    output.addToDocument({ error: failure });
    throw new CommandError(failure.detail, failure.exit_code);
  } finally {
    output.finish();
  }
}
