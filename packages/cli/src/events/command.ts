import type { Command } from 'commander';
import { addExamples } from '../help.ts';
import type { EventsFlags } from './follow.ts';

const HELP = `
Connects to TIDEMARK_NATS_URL, or else to the NATS of the \`tidemark up\` on this machine.`;

export function addEventsCommand(program: Command): void {
  const command = program
    .command('events')
    .description('Follow status events until Ctrl-C')
    .option('--name <name>', 'carry on where this name last stopped; a new one gets all events')
    .option('--from-start', 'begin with the oldest event that is kept, not the next one')
    .option('--json', 'print one JSON object per line')
    .addHelpText('after', HELP)
    .action(async (flags: EventsFlags) => (await import('./follow.ts')).followEvents(flags));
  addExamples(command, ['', '--name audit --json >> events.jsonl']);
}
