import type { Command } from 'commander';
import { declare, declareGroup } from './declare.ts';

export function declareWebhooks(parent: Command): void {
  const summary = 'Be told of stuck zones, rollouts, certificates and nodes';
  const webhooks = declareGroup(
    parent,
    'webhooks',
    summary,
    'create https://hooks.example.net/tidemark',
  );

  declare(webhooks, {
    usage: 'list',
    summary: "List the organisation's webhooks, or an operator's own",
    action: async () => (await import('../accounts/webhooks.ts')).listWebhooks,
  });

  declare(webhooks, {
    usage: 'create <url>',
    summary: 'Send events to a URL, and print the secret that signs them',
    examples: ['https://hooks.example.net/T0/B0 --format slack --events zone.stuck,zone.recovered'],
    action: async () => (await import('../accounts/webhooks.ts')).createWebhook,
  })
    .option('--events <events>', 'only these, with commas between (default: all)')
    .option('--format <format>', 'json (default) or slack');

  declare(webhooks, {
    usage: 'test <webhook>',
    summary: 'Send a test message to a webhook, by id or host, and tell how that went',
    examples: ['hooks.example.net'],
    action: async () => (await import('../accounts/webhooks.ts')).testWebhook,
  });

  declare(webhooks, {
    usage: 'deliveries <webhook>',
    summary: "List a webhook's recent messages, newest first",
    examples: ['hooks.example.net'],
    action: async () => (await import('../accounts/webhooks.ts')).listDeliveries,
  }).option('--limit <count>', 'how many messages', '20');

  declare(webhooks, {
    usage: 'delete <webhook>',
    summary: 'Delete a webhook, and what was still to be sent to it',
    examples: ['hooks.example.net'],
    action: async () => (await import('../accounts/webhooks.ts')).deleteWebhook,
  });
}
