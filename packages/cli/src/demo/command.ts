import type { Command } from 'commander';
import { addExamples } from '../help.ts';
import { withLocalFlags } from '../server/local-flags.ts';

export function addDemoCommand(program: Command): void {
  const demo = withLocalFlags(program.command('demo'))
    .description('run the control plane, a fleet of agents and example.com')
    .option('--real', 'run three edges with real NSD and nginx')
    .action(async (flags) => (await import('./demo.ts')).demo(flags));
  addExamples(demo, ['--port 0', '--real']);
}
