import type { Command } from 'commander';
import { declare, declareEdit, declareGroup } from './declare.ts';

export function declareRecords(parent: Command): void {
  const records = declareGroup(
    parent,
    'records',
    "Read and change a zone's DNS records",
    'set example.com www/A content=203.0.113.20 --wait',
  );

  declare(records, {
    usage: 'list <zone> [name/TYPE]',
    summary: "List a zone's records, or one record set",
    examples: ['example.com', 'example.com www/A'],
    action: async () => (await import('../zones/read.ts')).listRecords,
  })
    .option('--search <text>', 'only record sets with this in their name')
    .option('--find <text>', 'the same, or in a value; those of exactly this name come first');

  declareEdit(records, {
    usage: 'set <zone> <name/TYPE> <fields...>',
    summary: 'Replace a record set: content=VALUE, which may repeat, and optionally ttl=300',
    examples: [
      'example.com www/A content=203.0.113.20 --reason "Move www" --yes --wait',
      'example.com @/MX "content=10 mx1.example.com." "content=20 mx2.example.com." ttl=1h',
    ],
    action: async () => (await import('../zones/edit-records.ts')).setRecordSet,
  }).summary('Create or replace a record set');

  declareEdit(records, {
    usage: 'add <zone> <name/TYPE> <fields...>',
    summary: 'Add values to a record set: content=VALUE, which may repeat, and optionally ttl=300',
    examples: ['example.com _acme-challenge/TXT content=gfj9Xq --yes --wait'],
    action: async () => (await import('../zones/edit-records.ts')).addValues,
  }).summary('Add values and keep the others');

  declareEdit(records, {
    usage: 'remove <zone> <name/TYPE> <fields...>',
    summary: 'Remove values from a record set: content=VALUE, which may repeat',
    examples: ['example.com _acme-challenge/TXT content=gfj9Xq --yes'],
    action: async () => (await import('../zones/edit-records.ts')).removeValues,
  }).summary('Remove values and keep the others');

  declareEdit(records, {
    usage: 'delete <zone> <name/TYPE>',
    summary: 'Delete a record set',
    examples: ['example.com old/CNAME --wait'],
    action: async () => (await import('../zones/edit-records.ts')).deleteRecordSet,
  });
}
