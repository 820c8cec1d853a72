import { type Command, Option } from 'commander';
import { declare, declareGroup, repeated } from './declare.ts';

function roleOption(description: string): Option {
  return new Option('--role <role>', `${description}: write, read, operator or join`);
}

export function declareOrgs(parent: Command): void {
  const orgs = declareGroup(parent, 'orgs', 'Manage organisations (operators)', 'create acme');

  declare(orgs, {
    usage: 'list',
    summary: 'List the organisations',
    action: async () => (await import('../accounts/orgs.ts')).listOrgs,
  });

  declare(orgs, {
    usage: 'show <org>',
    summary: 'Show an organisation',
    examples: ['acme'],
    action: async () => (await import('../accounts/orgs.ts')).showOrg,
  });

  declare(orgs, {
    usage: 'create <name>',
    summary: 'Create an organisation',
    examples: ['acme'],
    action: async () => (await import('../accounts/orgs.ts')).createOrg,
  });

  declare(orgs, {
    usage: 'set <org> <settings...>',
    summary:
      'Change any of pools=a,b (* for any), create_zones=true|false and suspended=true|false',
    examples: ['acme pools=eu,us create_zones=false', 'acme suspended=true'],
    action: async () => (await import('../accounts/orgs.ts')).setOrg,
  }).summary("Set an organisation's pools and rights, or suspend it");

  declare(orgs, {
    usage: 'delete <org>',
    summary: 'Delete an organisation that has no zones, and its tokens',
    examples: ['acme'],
    action: async () => (await import('../accounts/orgs.ts')).deleteOrg,
  });
}

export function declareTokens(parent: Command): void {
  const summary = 'Manage API and join tokens';
  const tokens = declareGroup(parent, 'tokens', summary, 'create ci --role write --org acme');

  declare(tokens, {
    usage: 'list',
    summary: "List every token, or with --org an organisation's",
    examples: ['--role join'],
    action: async () => (await import('../accounts/tokens.ts')).listTokens,
  }).addOption(roleOption('only this role'));

  declare(tokens, {
    usage: 'show <token>',
    summary: 'Show a token, by id or name, without its secret',
    examples: ['ci'],
    action: async () => (await import('../accounts/tokens.ts')).showToken,
  });

  declare(tokens, {
    usage: 'create [name]',
    summary: 'Create a token and print its secret',
    examples: [
      'ci --role write --org acme',
      "certbot --role write --zone example.com --records '_acme-challenge*/TXT' --expires-in 90d",
      'terraform --role write --signing > aws.env',
      'on-call --role operator',
      'noc --role read --all-orgs',
      '--role join --pool eu --expires-in 7d',
    ],
    action: async () => (await import('../accounts/tokens.ts')).createToken,
  })
    .addOption(roleOption('what it may do').makeOptionMandatory())
    .option('--all-orgs', 'read tokens: it reads every organisation and the fleet')
    .option('--pool <pool>', 'join tokens: the pool that it admits nodes to')
    .option('--zone <zone>', 'it sees only this zone; may repeat', repeated)
    .option('--records <name/TYPE>', 'it changes only such records; may repeat', repeated)
    .option('--signing', 'also give it a key, for Route 53 and RFC 2136 clients')
    .option('--hold-updates', 'answer its RFC 2136 updates only once they are propagated')
    .option(
      '--expires-in <duration>',
      'how long it works (default: as long as it can; join tokens: 24h)',
    );

  declare(tokens, {
    usage: 'rotate <token>',
    summary: "Replace a token's secret, and delete the tokens that it made",
    examples: ['ci'],
    action: async () => (await import('../accounts/tokens.ts')).rotateToken,
  });

  declare(tokens, {
    usage: 'delete <token>',
    summary: 'Delete a token, and the tokens that it made for its organisation',
    examples: ['ci'],
    action: async () => (await import('../accounts/tokens.ts')).deleteToken,
  });
}

export function declareAudit(parent: Command): void {
  declare(parent, {
    usage: 'audit',
    summary: 'Show who changed what, newest first',
    examples: ['--since 7d', '--action node.revoked', '--subject example.com --actor ci'],
    action: async () => (await import('../accounts/audit.ts')).showAudit,
  })
    .option('--since <when>', 'a duration before now, or a time')
    .option('--actor <name>', 'only what this person, token or node did')
    .option('--action <action>', 'only this action, such as node.revoked, or kind, such as node')
    .option('--subject <name>', 'only what was done to this zone, node, token or organisation')
    .option('--limit <count>', 'how many entries', '100');
}
