import type { Command } from 'commander';
import { type Declaration, declare, declareEdit, declareGroup, nowOption } from './declare.ts';

const ONLY_FOR_DNS = ['--role', '--verify'];

function declareFileEdit(files: Command, declaration: Declaration): Command {
  const command = declareEdit(files, declaration).addOption(nowOption());
  for (const option of command.options) {
    if (ONLY_FOR_DNS.includes(option.long ?? '')) option.hideHelp();
    if (option.long === '--check')
      option.description = "rollouts: /path[=status], for the nodes' verify command; may repeat";
  }
  return command;
}

export function declareFiles(parent: Command): void {
  const summary = "Read and change a bundle's files";
  const files = declareGroup(parent, 'files', summary, 'sync haproxy ./conf --rollout --wait');

  declare(files, {
    usage: 'list <bundle>',
    summary: "List a bundle's files",
    examples: ['haproxy'],
    action: async () => (await import('../files/read.ts')).listFiles,
  }).option('--version <version>', 'as of this version');

  declare(files, {
    usage: 'get <bundle> <path>',
    summary: 'Write a file to standard output',
    examples: ['haproxy haproxy.cfg --version 3'],
    action: async () => (await import('../files/read.ts')).getFile,
  }).option('--version <version>', 'as of this version');

  declareFileEdit(files, {
    usage: 'sync <bundle> <dir>',
    summary: 'Make a bundle the same as a folder, in one version; it deletes what the folder lacks',
    examples: ['haproxy ./conf --yes --rollout --wait'],
    action: async () => (await import('../files/edit.ts')).syncFiles,
  })
    .summary('Make a bundle the same as a folder')
    .option('--force', 'allow deleting all files, or over 30% of ten or more')
    .option('--exit-code', 'with --dry-run: exit 3 if anything differs');

  declareFileEdit(files, {
    usage: 'put <bundle> <files...>',
    summary: 'Add or replace files, each under its own name',
    examples: ['haproxy haproxy.cfg --wait', 'haproxy hosts.map --path maps/ --yes'],
    action: async () => (await import('../files/edit.ts')).putFiles,
  }).option(
    '--path <path>',
    "where it goes in the bundle: a folder ending in /, or one file's path",
  );

  declareFileEdit(files, {
    usage: 'delete <bundle> <paths...>',
    summary: 'Delete files',
    examples: ['haproxy maps/old.map --wait'],
    action: async () => (await import('../files/edit.ts')).deleteFiles,
  });
}
