import type { Command } from 'commander';
import { declare, declareChange, declareGroup } from './declare.ts';

export function declareDnssec(parent: Command): void {
  const summary = "Follow a zone's signing, and change its keys";
  const dnssec = declareGroup(parent, 'dnssec', summary, 'show example.com');

  declare(dnssec, {
    usage: 'show <zone>',
    summary: "Show a zone's stage, what it waits for, and its keys",
    examples: ['example.com'],
    action: async () => (await import('../dnssec/read.ts')).showDnssec,
  });

  declare(dnssec, {
    usage: 'ds <zone>',
    summary: 'Print the DS records for the parent; exit 4 while they are not safe',
    examples: ['example.com'],
    action: async () => (await import('../dnssec/read.ts')).showDs,
  });

  declare(dnssec, {
    usage: 'confirm <zone>',
    summary: "Say that the parent's DS records are as offered",
    examples: ['example.com --ds-ttl 1d'],
    asks: true,
    action: async () => (await import('../dnssec/change.ts')).confirmParent,
  })
    .option(
      '--stage <stage>',
      'the one that is meant; --yes needs it, so that a repeat confirms no later step',
    )
    .option(
      '--ds-ttl <duration>',
      'how long the old DS may still be given out or kept (default: 2d)',
    );

  declareChange(dnssec, {
    usage: 'rollover <zone>',
    summary: "Begin to replace the zone's keys with a new one",
    examples: ['example.com'],
    action: async () => (await import('../dnssec/change.ts')).rollOverKey,
  });

  declareChange(dnssec, {
    usage: 'import <zone> <key> [zone-signing-key]',
    summary: "Sign with keys of your own, from BIND's key files or PEM",
    examples: ['example.com Kexample.com.+013+12345.private'],
    action: async () => (await import('../dnssec/change.ts')).importKeys,
  });

  declareChange(dnssec, {
    usage: 'abandon <zone> <key-id>',
    summary: 'Let nodes drop a key that a restore has lost',
    examples: ['example.com 5f1c09e2a7b3d846'],
    action: async () => (await import('../dnssec/change.ts')).abandonKey,
  });
}
