import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { addAgentCommand } from './agent/command.ts';
import { CommandError, EXIT, type ExitCode } from './exit.ts';

export type ProgramName = 'tidemark' | 'openwaf-cloud';

// Command modules only declare flags and help. Their actions import the work, so --help stays quick.
function buildProgram(name: ProgramName): Command {
  const program = new Command(name)
    .description('Know when a change is being served by every edge node.')
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride();
  addAgentCommand(program);
  return program;
}

async function report(error: unknown): Promise<ExitCode> {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  const { printable } = await import('@tidemark/contracts');
  const message = error instanceof Error ? error.message : String(error);
  console.error(`error: ${message.split('\n').map(printable).join('\n')}`);
  return error instanceof CommandError ? error.exitCode : EXIT.error;
}

export async function main(name: ProgramName): Promise<void> {
  try {
    await buildProgram(name).parseAsync();
  } catch (error) {
    process.exitCode = await report(error);
  }
}
