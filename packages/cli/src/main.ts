import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { addAgentCommand } from './agent/command.ts';
import { declareClientCommands, declareCtl } from './ctl/commands/index.ts';
import { addEventsCommand } from './events/command.ts';
import { CommandError, EXIT, type ExitCode } from './exit.ts';
import { addExamples } from './help.ts';
import { addLoginCommands } from './login/command.ts';
import { addMcpCommand } from './mcp/command.ts';
import { addServerCommands } from './server/commands.ts';

export type ProgramName = 'tidemark' | 'openwaf-cloud';

// Command modules only declare flags and help. Their actions import the work, so --help stays quick.
export function buildProgram(name: ProgramName): Command {
  const program = new Command(name)
    .description('Know when a change is being served by every edge node.')
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride();
  addExamples(program, ['ctl zones propagation example.com']);
  addServerCommands(program);
  addLoginCommands(program);
  declareCtl(program);
  if (name === 'openwaf-cloud') declareClientCommands(program);
  addAgentCommand(program);
  addEventsCommand(program);
  addMcpCommand(program);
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

/** A closed pipe (`| head`) does not stop the command, so that its exit code stays correct. */
function onOutputError(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') return;
  console.error(`error: cannot write the output: ${error.message}`);
  process.exit(EXIT.error);
}

export async function main(name: ProgramName): Promise<void> {
  process.stdout.on('error', onOutputError);
  process.stderr.on('error', onOutputError);
  try {
    await buildProgram(name).parseAsync();
  } catch (error) {
    process.exitCode = await report(error);
  }
}
