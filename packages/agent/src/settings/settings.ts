import { resolve, sep } from 'node:path';
import { fieldErrors, Mailbox, Name, NodeAddress, parseEndpoint } from '@tidemark/contracts';
import * as z from 'zod';
import { PrimarySettings } from '../primary/settings.ts';
import { Bundles, COPIES_SUFFIX } from './bundles.ts';
import { Endpoint, formatEndpoint } from './endpoint.ts';
import { HostName, listOf, Path, Period, Text } from './fields.ts';
import { NginxSettings, NsdSettings } from './servers.ts';

const OWN_FOLDERS = ['zones', 'staging', 'nsd', 'nginx', 'waf', 'contents'];

export const Fields = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
    .optional()
    .describe('The control plane (default: `TIDEMARK_URL`)'),
  token: Text.optional().describe("The node's token (default: `TIDEMARK_TOKEN`)"),
  token_file: Path.optional().describe('A file with the token, read again after a 401'),
  ca_file: Path.optional().describe('A private certificate authority to trust as well'),
  join: z.boolean().default(false).describe("Trade a join token for the node's own"),
  name: Name.optional().describe('The name to join under (default: the host name)'),
  dns_address: NodeAddress.optional().describe('Where its DNS is asked'),
  http_address: NodeAddress.optional().describe('Where its HTTP is asked'),
  https_address: NodeAddress.optional().describe('Where its HTTPS is asked'),
  plain: z.boolean().default(false).describe('Poll once per interval, holding no connection'),
  health_listen: Endpoint.optional().describe('Where it answers health checks'),
  state: Path.optional().describe("The agent's own folder (default: `<dir>.state`)"),
  dir: Path.optional().describe('A folder that gets one file per zone'),
  format: z.enum(['json', 'zone']).default('json').describe('The format of those files'),
  dns_only: z.boolean().default(false).describe('The server behind `dir` only answers DNS'),
  check: Text.optional().describe('A command that tests a zone file'),
  reload: Text.optional().describe('A command that loads `dir`'),
  verify: Text.optional().describe('A command that shows a zone to be served'),
  verify_removed: Text.optional().describe('A command that shows a zone to be gone'),
  nameservers: listOf(HostName).default(['ns.invalid']).describe('For SOA and NS records'),
  hostmaster: Mailbox.optional().describe(
    "The SOA's contact (default: `hostmaster@` the first name server)",
  ),
  nsd: NsdSettings.optional(),
  nginx: NginxSettings.optional(),
  primary: PrimarySettings.optional(),
  bundles: Bundles.optional(),
  command_timeout: Period.prefault('30s').describe(
    'For each command, start and reload, and for a secondary to take a zone',
  ),
  audit_interval: Period.prefault('2s').describe('How often it checks for drift'),
});

export type SettingsInput = z.input<typeof Fields>;
/** Durations are in milliseconds, and paths are absolute. */
export type Settings = z.output<typeof Fields> & { state: string };

export class SettingsError extends Error {}

export function parseSettings(input: unknown): Settings {
  const parsed = Fields.safeParse(input, { reportInput: true });
  if (!parsed.success) {
    const issues = parsed.error.issues.map((issue) =>
      issue.input === null
        ? { ...issue, message: 'has no value; give one, or remove the line' }
        : issue,
    );
    const errors = fieldErrors(new z.ZodError(issues), 'the settings');
    throw new SettingsError(errors.map(({ field, message }) => `${field}: ${message}`).join('\n'));
  }
  const fields = parsed.data;
  const { dir } = fields;
  const state = fields.state ?? (dir && `${dir}.state`);
  if (!state) throw new SettingsError('give --dir, or --state, or a --config file that sets one');
  if (dir && overlapsState(dir, state)) {
    throw new SettingsError('dir: must hold nothing but zone files; keep the state elsewhere');
  }
  if (fields.token !== undefined && fields.token_file !== undefined) {
    throw new SettingsError('give token or token_file, not both');
  }
  for (const command of ['check', 'reload', 'verify', 'verify_removed', 'dns_only'] as const) {
    if (fields[command] && !dir) throw new SettingsError(`${command}: needs dir`);
  }
  const settings = { ...fields, state };
  checkPrimary(settings);
  checkBundleFolders(settings);
  if (needsSerial(settings) && !serialEndpointOf(settings)) {
    throw new SettingsError(
      `reload: its success does not show that a zone was loaded; give ${fields.nsd ? '' : 'dns_address, to be asked for the serial, or '}a verify command`,
    );
  }
  return settings;
}

/** False for a node that has only bundles. */
export function servesZones({ dir, nsd, nginx, primary }: Settings): boolean {
  return Boolean(dir || nsd || nginx || primary);
}

function checkBundleFolders({ bundles = {}, dir: zonesDir, state }: Settings): void {
  const taken = zonesDir ? [zonesDir] : [];
  for (const [name, { dir }] of Object.entries(bundles)) {
    const own = [dir, dir + COPIES_SUFFIX];
    const overlaps = (other: string): boolean =>
      own.some((each) => contains(each, other) || contains(other, each));
    if (taken.some(overlaps) || own.some((each) => overlapsState(each, state)))
      throw new SettingsError(
        `bundles.${name}.dir: must be a folder of its own, apart from every other dir and from the state`,
      );
    taken.push(...own);
  }
}

function checkPrimary({ primary, dir, nsd, nginx, bundles, join }: Settings): void {
  if (!primary) return;
  if (dir || nsd || nginx || bundles)
    throw new SettingsError(
      'primary: cannot go with dir, nsd, nginx or bundles; give those an agent of their own',
    );
  // An answer from another address than the one that was asked is dropped.
  if (!NodeAddress.safeParse(formatEndpoint(primary.listen)).success)
    throw new SettingsError(
      "primary.listen: must be one of this machine's own addresses, and not all of them",
    );
  const lacking = primary.secondaries.find(({ token_file }) => !token_file);
  if (lacking && !join && primary.secondaries.length > 1)
    throw new SettingsError(
      `primary.secondaries: ${lacking.name} needs a token_file, or set join: true`,
    );
}

function needsSerial({ format, reload, verify }: Settings): boolean {
  return format === 'zone' && reload !== undefined && verify === undefined;
}

/** Where the agent asks the server behind `dir` what it has loaded. Beside `nsd`, the address is NSD's. */
export function serialEndpointOf(settings: Settings): Endpoint | null {
  return needsSerial(settings) && !settings.nsd ? parseEndpoint(settings.dns_address ?? '') : null;
}

function overlapsState(dir: string, state: string): boolean {
  return contains(dir, state) || OWN_FOLDERS.some((own) => contains(resolve(state, own), dir));
}

function contains(folder: string, path: string): boolean {
  return (path + sep).startsWith(folder + sep);
}
