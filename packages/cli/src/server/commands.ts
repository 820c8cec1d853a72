import type { ServiceName } from '@tidemark/contracts';
import { Argument, type Command } from 'commander';
import { addExamples } from '../help.ts';
import { type LocalFlags, withLocalFlags } from './local-flags.ts';

export function addUpCommand(program: Command): void {
  const up = withLocalFlags(program.command('up'))
    .description('run the whole control plane on this machine')
    .action(async (flags: LocalFlags) => (await import('./up.ts')).up(flags));
  addExamples(up, ['--data ./data --port 7480']);
}

export function addServiceCommands(program: Command): void {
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
