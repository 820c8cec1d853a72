import type { Command } from 'commander';
import { DEFAULT_WAIT } from '../context.ts';
import {
  addWaitOptions,
  declare,
  declareChange,
  declareGroup,
  nowOption,
  optionalValueOption,
} from './declare.ts';

export function declareCerts(parent: Command): void {
  const certs = declareGroup(
    parent,
    'certs',
    "Upload, renew and follow zones' certificates",
    'show example.com',
  );

  declare(certs, {
    usage: 'list',
    summary: 'List the zones that use TLS, with their certificates',
    examples: ['--expiring 14d'],
    action: async () => (await import('../certs/read.ts')).listCertificates,
  }).option('--expiring <duration>', 'only those that expire within this long, or have none yet');

  declare(certs, {
    usage: 'show <zone>',
    summary: "Show a zone's certificate, which nodes serve it, and how its issuance is going",
    examples: ['example.com'],
    action: async () => (await import('../certs/read.ts')).showCertificate,
  }).option('--all', 'name every node');

  declareChange(certs, {
    usage: 'upload <zone>',
    summary: 'Serve a certificate of your own',
    examples: ['example.com --cert fullchain.pem --key privkey.pem --wait'],
    action: async () => (await import('../certs/change.ts')).uploadCertificate,
  })
    .addOption(nowOption())
    .requiredOption('--cert <file>', 'the certificate and its chain, in PEM')
    .requiredOption('--key <file>', 'its private key, in PEM; it may be the same file');

  const renew = declare(certs, {
    usage: 'renew <zone>',
    summary: 'Order a new certificate now, for a zone with tls=auto',
    examples: ['example.com --wait'],
    action: async () => (await import('../certs/change.ts')).renewCertificate,
  });
  const description = `wait until every node serves it: ${DEFAULT_WAIT}, or --wait=5m`;
  addWaitOptions(renew.addOption(optionalValueOption('--wait', 'duration', description)));
}
