import type { ServiceName } from '@tidemark/contracts';
import { Argument, type Command, InvalidArgumentError } from 'commander';
import { addExamples } from '../help.ts';
import type { LocalFlags } from './local-stack.ts';

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 65535.');
}

function withLocalFlags(command: Command): Command {
  return command
    .option('--data <dir>', 'data folder (default: TIDEMARK_DATA, else ~/.local/share/tidemark)')
    .option('--port <port>', 'loopback port; 0 picks one (default: 7480 if it is free)', parsePort);
}

export function addServerCommands(program: Command): void {
  const up = withLocalFlags(program.command('up'))
    .description('run the whole control plane on this machine')
    .action(async (flags: LocalFlags) => (await import('./up.ts')).up(flags));
  addExamples(up, ['--data ./data --port 7480']);

  const demo = withLocalFlags(program.command('demo'))
    .description('run the control plane, a fleet of agents and example.com')
    .option('--real', 'run three edges with real NSD and nginx, and a Knot secondary')
    .action(async (flags) => (await import('../demo/demo.ts')).demo(flags));
  addExamples(demo, ['--port 0', '--real']);

  const service = new Argument('<service>').choices(['config', 'poll-gateway', 'propagation']);
  const serve = program
    .command('serve')
    .description('run one service, over the stores in TIDEMARK_{DATABASE,REDIS,NATS}_URL')
    .addArgument(service)
    .action(async (name: ServiceName) => (await import('./serve.ts')).serve(name));
  addExamples(serve, ['config']);

  const admin = program.command('admin').description('work straight on the database');
  addExamples(admin, ['token']);
  const token = admin
    .command('token')
    .description('make an operator token in TIDEMARK_DATABASE_URL: the first, or after a lockout')
    .option('--name <name>', 'what the history calls its holder', 'operator')
    .action(async (flags: { name: string }) =>
      (await import('./admin-token.ts')).adminToken(flags.name),
    );
  addExamples(token, ['--name on-call']);
}
