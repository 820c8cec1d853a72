import type { Command } from 'commander';
import { declare, declareEdit, declareGroup, nowOption } from './declare.ts';

export function declareWaf(parent: Command): void {
  const summary = 'See what the WAF refused, and let ordinary requests through';
  const waf = declareGroup(parent, 'waf', summary, 'events example.com');

  declare(waf, {
    usage: 'events <zone>',
    summary: 'List the rules that matched recent requests, from all nodes, newest first',
    examples: ['example.com --since 15m'],
    action: async () => (await import('../waf/read.ts')).listEvents,
  })
    .option('--since <duration or time>', 'only later ones')
    .option('--request-id <id>', 'only those of the request that a visitor was shown this id for')
    .option('--limit <count>', 'how many events', '50');

  declareEdit(waf, {
    usage: 'allow <zone>',
    summary: 'Exclude the rules that refused a request, or a rule that you name',
    examples: [
      'example.com --request-id 6f1c0e5a9b2d4c7e8f30a1b2c3d4e5f6 --wait',
      'example.com --rule 941100 --path "/admin/posts/*" --field body --wait',
    ],
    action: async () => (await import('../waf/edit.ts')).allow,
  })
    .addOption(nowOption())
    .option('--request-id <id>', "exclude that request's rules, for its path and fields alone")
    .option('--rule <number>', 'the rule to exclude')
    .option('--path <path>', 'only at this path; a last * is any ending')
    .option('--field <field>', 'only in this field, like comment or REQUEST_COOKIES:cart');

  declare(waf, {
    usage: 'exclusions <zone>',
    summary: "List a zone's exclusions",
    examples: ['example.com'],
    action: async () => (await import('../waf/read.ts')).listExclusions,
  });

  declareEdit(waf, {
    usage: 'unallow <zone>',
    summary: "Remove a rule's exclusions",
    examples: ['example.com --rule 941100 --path /contact --wait'],
    action: async () => (await import('../waf/edit.ts')).unallow,
  })
    .addOption(nowOption())
    .requiredOption('--rule <number>', 'the excluded rule')
    .option('--path <path>', 'only those with this path')
    .option('--field <field>', 'only those with this field');
}
