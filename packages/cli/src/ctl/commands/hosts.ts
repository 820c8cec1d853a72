import type { Command } from 'commander';
import { declare, declareEdit, declareGroup, nowOption } from './declare.ts';

export function declareHosts(parent: Command): void {
  const summary = 'Give a host its own origin, keep it DNS-only, or have a certificate name it';
  const hosts = declareGroup(parent, 'hosts', summary, 'list example.com');

  declare(hosts, {
    usage: 'list <zone>',
    summary: "Show a zone's listed hosts",
    examples: ['example.com'],
    action: async () => (await import('../zones/hosts.ts')).listHosts,
  });

  declareEdit(hosts, {
    usage: 'set <zone> <name> [settings...]',
    summary: 'List a host or wildcard, with origin=URL (or empty) or proxy=true|false',
    examples: [
      'example.com api origin=https://api.example.net --wait',
      'example.com mail proxy=false --wait',
      'example.com "*.staging" --wait',
    ],
    action: async () => (await import('../zones/hosts.ts')).setHost,
  }).addOption(nowOption());

  declareEdit(hosts, {
    usage: 'unset <zone> <name>',
    summary: "Take a host off the list, so that the zone's settings hold for it",
    examples: ['example.com api'],
    action: async () => (await import('../zones/hosts.ts')).unsetHost,
  }).addOption(nowOption());
}
