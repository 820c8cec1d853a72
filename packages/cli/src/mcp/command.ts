import type { Command } from 'commander';
import { addOrgOption } from '../ctl/commands/declare.ts';
import { addExamples } from '../help.ts';

const HELP = `
An assistant starts this command itself. It finds the server as \`ctl\` does: TIDEMARK_URL,
TIDEMARK_TOKEN and TIDEMARK_ORG, or else the \`tidemark up\` that runs on this machine.`;

export function addMcpCommand(program: Command): void {
  const command = addOrgOption(program.command('mcp'))
    .description('Serve read-only tools to an AI assistant, over MCP on stdio')
    .addHelpText('after', HELP)
    .action(async (flags: { org?: string }) => {
      const { serveOnStdio } = await import('@tidemark/mcp');
      const { connectToOrg, connectToZone } = await import('../ctl/connection.ts');
      serveOnStdio(program.version() ?? '', (signal, zone) =>
        zone ? connectToZone(flags, zone, { signal }) : connectToOrg(flags, { signal }),
      );
    });
  addExamples(command, ['--org acme']);
}
