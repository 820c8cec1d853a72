import type { Command } from 'commander';
import { allOption, declare, declareGroup } from './declare.ts';

export function declareNodes(parent: Command): void {
  const nodes = declareGroup(parent, 'nodes', 'Manage the edge nodes (operators)', 'show mad-1');

  declare(nodes, {
    usage: 'list',
    summary: 'List the fleet, problem nodes first',
    examples: ['--pool eu'],
    action: async () => (await import('../nodes/read.ts')).listNodes,
  })
    .addOption(allOption())
    .option('--pool <pool>', 'only this pool');

  declare(nodes, {
    usage: 'show <node>',
    summary: 'Show a node and what it is stuck on',
    examples: ['mad-1'],
    action: async () => (await import('../nodes/read.ts')).showNode,
  });

  declare(nodes, {
    usage: 'create <name>',
    summary: 'Add a node and print its token',
    examples: ['mad-1 --pool eu'],
    action: async () => (await import('../nodes/manage.ts')).createNode,
  }).option('--pool <pool>', 'its pool (default: default)');

  declare(nodes, {
    usage: 'move <node> <pool>',
    summary: 'Move a node to another pool; at a terminal, asks if it would drop zones',
    examples: ['mad-1 us'],
    asks: true,
    action: async () => (await import('../nodes/take-out.ts')).moveNode,
  });

  declare(nodes, {
    usage: 'set <node> <fields...>',
    summary:
      'Set canary=true|false, for rollouts to take the node first; tls_keys=true|false, for it to get private keys; or dns_address, http_address or https_address (empty for none), for `zones verify`',
    examples: ['mad-1 canary=true', 'mad-1 dns_address=192.0.2.1:53 http_address=192.0.2.1:80'],
    action: async () => (await import('../nodes/manage.ts')).setNode,
  }).summary('Mark a node as a canary, grant it keys, or set its addresses');

  declare(nodes, {
    usage: 'drain <node>',
    summary: 'Leave a node out of verdicts and fail its health check, for maintenance',
    examples: ['mad-1 --for 30m --reason "Kernel upgrade"'],
    action: async () => (await import('../nodes/manage.ts')).drainNode,
  })
    .requiredOption('--for <duration>', 'when it counts again even if it is not resumed')
    .option('--reason <text>', 'why; every organisation that it serves can read this');

  declare(nodes, {
    usage: 'resume <node>',
    summary: "End a node's drain",
    examples: ['mad-1'],
    action: async () => (await import('../nodes/manage.ts')).resumeNode,
  });

  declare(nodes, {
    usage: 'rotate <node>',
    summary: "Replace a node's token; the old one stops working",
    examples: ['mad-1'],
    action: async () => (await import('../nodes/manage.ts')).rotateNode,
  });

  declare(nodes, {
    usage: 'revoke <node>',
    summary: 'Take a node out of the fleet; at a terminal, asks if it is serving zones',
    examples: ['mad-1'],
    asks: true,
    action: async () => (await import('../nodes/take-out.ts')).revokeNode,
  });

  declare(nodes, {
    usage: 'prune',
    summary: 'Revoke offline nodes that have long been silent',
    examples: ['--silent-for 24h'],
    asks: true,
    action: async () => (await import('../nodes/prune.ts')).pruneNodes,
  })
    .addOption(allOption())
    .requiredOption('--silent-for <duration>', "how long; Tidemark's own outages do not count")
    .option('--pool <pool>', 'only this pool')
    .option('--dry-run', 'show the nodes and revoke none');

  declare(nodes, {
    usage: 'delete <node>',
    summary: 'Delete a revoked node',
    examples: ['mad-1'],
    action: async () => (await import('../nodes/manage.ts')).deleteNode,
  });
}
