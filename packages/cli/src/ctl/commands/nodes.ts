import type { Command } from 'commander';
import { addAllOption, addYesOption, declare, declareGroup, tolerateYes } from './declare.ts';

export function declareNodes(parent: Command): void {
  const nodes = declareGroup(parent, 'nodes', 'Manage the edge nodes (operators)', 'show mad-1');

  const list = declare(nodes, {
    usage: 'list',
    summary: 'List the fleet, problem nodes first',
    examples: ['--pool eu'],
    action: async () => (await import('../nodes/read.ts')).listNodes,
  });
  addAllOption(list).option('--pool <pool>', 'only this pool');

  declare(nodes, {
    usage: 'show <node>',
    summary: 'Show a node and what it is stuck on',
    examples: ['mad-1'],
    action: async () => (await import('../nodes/read.ts')).showNode,
  });

  const create = declare(nodes, {
    usage: 'create <name>',
    summary: 'Add a node and print its token',
    examples: ['mad-1 --pool eu'],
    action: async () => (await import('../nodes/manage.ts')).createNode,
  }).option('--pool <pool>', 'its pool (default: default)');

  const move = declare(nodes, {
    usage: 'move <node> <pool>',
    summary: 'Move a node to another pool',
    examples: ['mad-1 us'],
    action: async () => (await import('../nodes/manage.ts')).moveNode,
  });

  const rotate = declare(nodes, {
    usage: 'rotate <node>',
    summary: "Replace a node's token; the old one stops working",
    examples: ['mad-1'],
    action: async () => (await import('../nodes/manage.ts')).rotateNode,
  });

  const revoke = declare(nodes, {
    usage: 'revoke <node>',
    summary: "Take a node out of the fleet; asks if it is its pool's last",
    examples: ['mad-1'],
    action: async () => (await import('../nodes/revoke.ts')).revokeNode,
  });
  addYesOption(revoke);

  const prune = declare(nodes, {
    usage: 'prune',
    summary: 'Revoke offline nodes that have long been silent',
    examples: ['--silent-for 24h'],
    action: async () => (await import('../nodes/prune.ts')).pruneNodes,
  });
  addAllOption(addYesOption(prune))
    .requiredOption('--silent-for <duration>', "how long; Tidemark's own outages do not count")
    .option('--pool <pool>', 'only this pool')
    .option('--dry-run', 'show the nodes and revoke none');

  const remove = declare(nodes, {
    usage: 'delete <node>',
    summary: 'Delete a revoked node',
    examples: ['mad-1'],
    action: async () => (await import('../nodes/manage.ts')).deleteNode,
  });
  for (const command of [create, move, rotate, remove]) tolerateYes(command);
}
