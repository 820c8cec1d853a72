import type { Command } from 'commander';
import { DEFAULT_WAIT } from '../context.ts';
import {
  addScopeOptions,
  addWaitOptions,
  allOption,
  declare,
  declareBulkChange,
  declareChange,
  declareEdit,
  declareGroup,
  nowOption,
} from './declare.ts';

const SETTINGS =
  'waf_level=off|low|medium|high, waf_mode=block|detect, max_body_mb=16, tls=off|auto|custom, force_https=true|false, dnssec=on|off, origin=URL (or empty), origin_host=visitor|origin, origin_sni=origin|visitor and pools=a,b';

export function declareZones(parent: Command): void {
  const summary = 'Create and change zones, and follow their propagation';
  const zones = declareGroup(parent, 'zones', summary, 'propagation example.com');
  declareReading(zones);
  declareChanges(zones);
  declarePropagation(zones);
  declareDiagnosis(zones);
  declareZoneFiles(zones);
}

function declareReading(zones: Command): void {
  declare(zones, {
    usage: 'list',
    summary: "List the organisation's zones",
    examples: ['--search example', '--all-orgs --stuck'],
    action: async () => (await import('../zones/list.ts')).listZones,
  })
    .option('--search <text>', 'only zones with this in their name')
    .option('--pool <pool>', 'only zones in this pool')
    .option('--stuck', 'only zones whose latest version is not propagated, with the reason')
    .option('--all-orgs', "operators: every organisation's zones");

  declare(zones, {
    usage: 'show <zone>',
    summary: "Show a zone's version, pools and settings",
    examples: ['example.com'],
    action: async () => (await import('../zones/read.ts')).showZone,
  });

  declare(zones, {
    usage: 'history <zone> [version]',
    summary: 'Show versions with their diffs, newest first, or one version in full',
    examples: ['example.com', 'example.com 44'],
    action: async () => (await import('../zones/read.ts')).showHistory,
  }).option('--limit <count>', 'how many versions', '20');
}

function declareChanges(zones: Command): void {
  declareBulkChange(zones, {
    usage: 'create <zone> [settings...]',
    summary: `Create a zone, optionally with ${SETTINGS}. kind=files makes a bundle`,
    examples: ['example.com pools=eu,us --yes --wait', 'haproxy kind=files pools=lb --yes'],
    action: async () => (await import('../zones/edit-zone.ts')).createZone,
  }).summary('Create a zone');

  declareEdit(zones, {
    usage: 'set <zone> <settings...>',
    summary: `Change any of ${SETTINGS}. pools+=a adds a pool, and pools-=a removes one`,
    examples: [
      'example.com waf_level=high --reason "Raise WAF level" --yes --wait=180s',
      'example.com origin=https://new.example.net --yes --rollout --wait',
      'example.com pools=eu,us --yes --wait=90',
    ],
    action: async () => (await import('../zones/edit-zone.ts')).setZone,
  })
    .addOption(nowOption())
    .summary("Change a zone's settings or pools");

  declareChange(zones, {
    usage: 'rollback <zone> <version>',
    summary: "Make a new version with an earlier one's contents",
    examples: ['example.com 43 --reason "Undo the move" --wait'],
    action: async () => (await import('../zones/edit-zone.ts')).rollBackZone,
  }).option('--force', 'allow it to take the zone out of pools');

  declareChange(zones, {
    usage: 'delete <zone>',
    summary: 'Delete a zone; every node stops serving it',
    examples: ['example.com --wait'],
    action: async () => (await import('../zones/edit-zone.ts')).deleteZone,
  }).option('--force', 'allow it for a signed zone');

  declareBulkChange(zones, {
    usage: 'restore <zone>',
    summary: 'Bring a deleted zone back, as it last was',
    examples: ['example.com --wait'],
    action: async () => (await import('../zones/edit-zone.ts')).restoreZone,
  }).option('--pools <pools>', 'in place of those that it had');

  declareChange(zones, {
    usage: 'move <zone> <org>',
    summary: 'Operators: hand a zone, and those below it, to another organisation',
    examples: ['example.com globex'],
    action: async () => (await import('../zones/edit-zone.ts')).moveZone,
  });
}

function declarePropagation(zones: Command): void {
  const propagation = declare(zones, {
    usage: 'propagation <zone>',
    summary: 'Show which version each node serves',
    examples: ['example.com', 'example.com --watch'],
    action: async () => (await import('../propagation/show.ts')).showPropagation,
  });
  addScopeOptions(propagation)
    .option('--watch', 'keep following until Ctrl-C; with --json, one answer per line')
    .option('--version <version>', 'give the verdict for this version')
    .option('--change-id <id>', 'give the verdict for the change that answered this id')
    .option('--ignore-offline', 'leave offline nodes out of the verdict');

  const wait = declare(zones, {
    usage: 'wait <zone>',
    summary: 'Wait until every node serves a version',
    examples: ['example.com --version 44 --timeout 90s'],
    action: async () => (await import('../propagation/wait.ts')).waitForZone,
  });
  addWaitOptions(wait)
    .option('--version <version>', 'the version to wait for (default: the current one)')
    .option('--change-id <id>', 'the change to wait for, by the id that it answered with --json')
    .option('--timeout <duration>', 'how long to wait; 0 asks once', DEFAULT_WAIT);
}

function declareDiagnosis(zones: Command): void {
  declare(zones, {
    usage: 'verify <zone> [name/TYPE...]',
    summary: 'Ask every node itself for the record sets that were changed last, or for these',
    examples: ['example.com', 'example.com www/A @/MX'],
    action: async () => (await import('../verify/command.ts')).verifyCommand,
  })
    .addOption(allOption())
    .option('--ignore-offline', 'do not ask offline nodes');

  declare(zones, {
    usage: 'explain <zone> [name/TYPE]',
    summary: 'Tell why a zone, or one record set, is or is not live',
    examples: ['example.com www/A'],
    action: async () => (await import('../verify/explain.ts')).explainCommand,
  });
}

function declareZoneFiles(zones: Command): void {
  declareEdit(zones, {
    usage: 'import [zone] [file]',
    summary: "Replace a zone's records with a zone file's (- reads standard input)",
    examples: [
      'example.com example.com.zone --wait',
      '--dir ./zones --pools eu,us --yes --wait=10m',
      '--dir ./zones --dry-run --exit-code',
    ],
    action: async () => (await import('../zone-files/import.ts')).importZones,
  })
    .addOption(nowOption())
    .option('--exit-code', 'with --dry-run: exit 3 if anything would change')
    .option(
      '--axfr <address>',
      'fetch the zone from this server, with any key in TIDEMARK_AXFR_KEY',
    )
    .option('--dir <folder>', 'import every file of a folder, creating missing zones')
    .option('--all-orgs', 'with --dir: each subfolder is the organisation of its name')
    .option('--pools <pools>', 'with --dir: the pools of the zones it creates')
    .option('--force', 'allow deleting over 30% of ten or more records')
    .option('--unsigned', 'accept a signed zone and serve it without DNSSEC')
    .option('--publish-proxied', "accept records that Cloudflare's proxy was hiding");

  declare(zones, {
    usage: 'export [zone]',
    summary: "Print a zone's records as a zone file",
    examples: ['example.com > example.com.zone', '--dir ./zones'],
    action: async () => (await import('../zone-files/export.ts')).exportZone,
  })
    .option('--dir <folder>', 'write every zone, or that one, to a zone file and a settings file')
    .option('--all-orgs', 'with --dir: write a subfolder for each organisation');
}
