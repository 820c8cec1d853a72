import type { Command } from 'commander';
import { addExamples } from '../../help.ts';
import { declareAudit, declareOrgs, declareTokens } from './accounts.ts';
import { declareCerts } from './certs.ts';
import { addCommonOptions, declare } from './declare.ts';
import { declareDnssec } from './dnssec.ts';
import { declareFiles } from './files.ts';
import { declareHosts } from './hosts.ts';
import { declareNodes } from './nodes.ts';
import { declarePools } from './pools.ts';
import { declareRecords } from './records.ts';
import { declareRollouts } from './rollouts.ts';
import { declareWaf } from './waf.ts';
import { declareWebhooks } from './webhooks.ts';
import { declareZones } from './zones.ts';

const CONNECTION_HELP = `
Connection:
  TIDEMARK_URL, TIDEMARK_TOKEN (or OPENWAF_TOKEN) and TIDEMARK_ORG.
  Without them, your \`tidemark login\`, or the \`tidemark up\` that runs on this machine.

Exit codes:
  0 done   1 error   2 wrong usage   3 changed meanwhile, or drift   4 not propagated
  5 the rollout was aborted
  6 a node answers wrongly`;

export function declareClientCommands(parent: Command): void {
  declare(parent, {
    usage: 'attention',
    summary:
      'Show stuck zones, active rollouts, sick nodes and expiring certificates and signatures',
    action: async () => (await import('../propagation/attention.ts')).showAttention,
  });
  declareZones(parent);
  declareRecords(parent);
  declareFiles(parent);
  declareRollouts(parent);
  declareWaf(parent);
  declareCerts(parent);
  declareDnssec(parent);
  declareHosts(parent);
  declareNodes(parent);
  declarePools(parent);
  declareOrgs(parent);
  declareTokens(parent);
  declareAudit(parent);
  declareWebhooks(parent);
}

export function declareCtl(program: Command): void {
  const ctl = program
    .command('ctl')
    .description('Change zones, follow their propagation and manage the fleet')
    .addHelpText('after', CONNECTION_HELP);
  addExamples(addCommonOptions(ctl), [
    'records set example.com www/A content=203.0.113.20 --yes --wait',
    'zones propagation example.com',
  ]);
  declareClientCommands(ctl);
}
