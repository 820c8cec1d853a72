import type { Command } from 'commander';
import { declare, declareBulkChange, declareGroup } from './declare.ts';

export function declarePools(parent: Command): void {
  const summary = 'Add or remove a pool for many zones at once';
  const pools = declareGroup(parent, 'pools', summary, 'add ap --like eu --wait=10m');

  declare(pools, {
    usage: 'list',
    summary: 'List the pools, with their numbers of nodes and zones',
    action: async () => (await import('../pools/list.ts')).listPools,
  });

  declareBulkChange(pools, {
    usage: 'add <pool>',
    summary: 'Add a pool to every zone of another pool. For an operator, in every organisation',
    examples: ['ap --like eu --dry-run', 'ap --like eu --yes --wait=10m'],
    action: async () => (await import('../pools/change.ts')).addPool,
  }).requiredOption('--like <pool>', 'the pool whose zones it is to serve');

  declareBulkChange(pools, {
    usage: 'remove <pool>',
    summary: 'Take every zone out of a pool. For an operator, in every organisation',
    examples: ['ap --wait=10m'],
    action: async () => (await import('../pools/change.ts')).removePool,
  }).option('--force', 'also zones that no node would then serve');
}
