import { type Command, Option } from 'commander';
import { addExamples } from '../help.ts';
import type { AgentFlags } from './actions.ts';

const HELP = `
The check and verify commands run once per zone, with its file as $1 and its name as $2
(also TIDEMARK_FILE and TIDEMARK_ZONE). The reload command runs once per batch of changes.

SIGTERM stops it and its servers. SIGHUP reloads the settings. SIGUSR2 stops it and leaves
the servers running, for the next agent to take over.

Examples:
  tidemark agent --url https://tidemark.example.net --token-file node.token --dir zones \\
    --check 'jq empty "$1"' --reload 'systemctl reload my-server'
  tidemark agent --config /etc/tidemark/agent.yaml --join`;

function withFolderOptions(command: Command): Command {
  return command
    .option('--config <file>', 'settings in YAML or JSON; flags override them')
    .option('--dir <folder>', 'where to keep one file per zone')
    .option('--state <folder>', "the agent's own files (default: <dir>.state)");
}

function withConnectionOptions(command: Command): Command {
  return command
    .option('--url <url>', 'the control plane (default: TIDEMARK_URL)')
    .option('--token <token>', "the node's token (default: TIDEMARK_TOKEN)")
    .option('--token-file <file>', 'read the token from a file')
    .option('--ca-file <file>', 'also trust this certificate authority');
}

export function addAgentCommand(program: Command): void {
  const agent = program.command('agent').description('Run the edge agent');
  withConnectionOptions(withFolderOptions(agent))
    .option('--check <command>', 'must accept a zone file before it is put in place')
    .option('--reload <command>', 'makes the server load the folder')
    .option('--verify <command>', 'must succeed for a zone before it is confirmed')
    .option('--plain', 'poll once per interval, and confirm on the next poll')
    .option('--health-listen <address:port>', 'answer the health checks of a load balancer here')
    .option('--join', "the token is a join token: trade it once for the node's own")
    .option('--name <name>', 'the name to join under (default: the host name)')
    .option(
      '--dns-address <address:port>',
      'where its DNS is asked: by the agent, and with --join by `zones verify`',
    )
    .option('--http-address <address:port>', 'the same for HTTP')
    .option('--https-address <address:port>', 'the same for HTTPS')
    .addHelpText('after', HELP)
    .action(async (flags: AgentFlags) => (await import('./actions.ts')).runAgent(flags));

  const status: Command = withFolderOptions(agent.command('status'))
    .description('Exit 0 only while the node serves its configuration and has no error of its own')
    .option('--json', 'print the status as JSON')
    .action(async () => (await import('./actions.ts')).showStatus(status.optsWithGlobals()));

  const leave: Command = withConnectionOptions(withFolderOptions(agent.command('leave')))
    .description('Revoke this node, so that no wait is held up by it')
    .action(async () => (await import('./actions.ts')).leave(leave.optsWithGlobals()));

  const drain: Command = withConnectionOptions(withFolderOptions(agent.command('drain')))
    .description('Leave this node out of verdicts and fail its health check, for a shutdown script')
    .option('--for <duration>', 'when it counts again even if it is not resumed', '30m')
    .option('--reason <text>', 'why; it is shown with every verdict')
    .action(async () => (await import('./actions.ts')).drain(drain.optsWithGlobals()));

  const resume: Command = withConnectionOptions(withFolderOptions(agent.command('resume')))
    .description("End this node's own drain, for a start script")
    .option('--force', 'pass the health check even if it refuses a change that it missed')
    .action(async () => (await import('./actions.ts')).resume(resume.optsWithGlobals()));

  const servers = ['bind', 'knot', 'nsd', 'powerdns'];
  const secondaryConfig: Command = agent
    .command('secondary-config <name>')
    .description("Print a secondary's own configuration, with its secret")
    .option('--config <file>', "the agent's settings")
    .addOption(new Option('--for <server>', 'what it runs').choices(servers).makeOptionMandatory())
    .action(async (name: string) =>
      (await import('./actions.ts')).printSecondaryConfig(name, secondaryConfig.optsWithGlobals()),
    );
  addExamples(secondaryConfig, ['ns1 --for knot --config /etc/tidemark/agent.yaml']);

  for (const command of [status, leave, drain, resume])
    addExamples(command, ['--config /etc/tidemark/agent.yaml']);
}
