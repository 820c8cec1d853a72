import type { Command } from 'commander';
import { declare, declareChange, declareGroup, nowOption } from './declare.ts';

export function declareHosts(parent: Command): void {
  const summary = 'List the deeper names that tls=auto should order certificates for';
  const hosts = declareGroup(parent, 'hosts', summary, 'list example.com');

  declare(hosts, {
    usage: 'list <zone>',
    summary: "Show a zone's listed hosts",
    examples: ['example.com'],
    action: async () => (await import('../zones/hosts.ts')).listHosts,
  });

  declareChange(hosts, {
    usage: 'set <zone> <name>',
    summary: 'List a host or wildcard. With tls=auto, its name goes into public logs',
    examples: ['example.com api.eu --wait', 'example.com "*.staging" --wait'],
    action: async () => (await import('../zones/hosts.ts')).setHost,
  }).addOption(nowOption());

  declareChange(hosts, {
    usage: 'unset <zone> <name>',
    summary: 'Take a host off the list',
    examples: ['example.com api.eu'],
    action: async () => (await import('../zones/hosts.ts')).unsetHost,
  }).addOption(nowOption());
}
