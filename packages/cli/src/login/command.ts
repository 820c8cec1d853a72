import type { Command } from 'commander';
import { addExamples } from '../help.ts';

export function addLoginCommands(program: Command): void {
  const login = program
    .command('login')
    .description("Sign in with your organisation's provider, for `ctl` and `mcp`")
    .argument('[url]', 'the control plane (default: TIDEMARK_URL, else the last one)')
    .option('--org <org>', 'if you have roles in several organisations')
    .option('--no-browser', 'only print the link')
    .action(async (url: string | undefined, flags) =>
      (await import('./login.ts')).logIn(url, flags),
    );
  addExamples(login, ['https://tidemark.example.net']);

  const logout = program
    .command('logout')
    .description('End the sign-in of `login`')
    .action(async () => (await import('./login.ts')).logOut());
  addExamples(logout, ['']);
}
