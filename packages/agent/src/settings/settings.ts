import { resolve, sep } from 'node:path';
import { fieldErrors, Mailbox, Name, NodeAddress, parseEndpoint } from '@tidemark/contracts';
import { normaliseZoneName } from '@tidemark/dns';
import * as z from 'zod';
import { messageOf } from '../system/errors.ts';
import { Endpoint } from './endpoint.ts';
import { listOf, Path, Period, Text } from './fields.ts';
import { NginxSettings, NsdSettings } from './servers.ts';

const OWN_FOLDERS = ['zones', 'staging', 'nsd', 'nginx', 'waf'];

const HostName = z.string().transform((text, context) => {
  try {
    return normaliseZoneName(text);
  } catch (error) {
    context.addIssue({ code: 'custom', message: messageOf(error) });
    return z.NEVER;
  }
});

const Fields = z.strictObject({
  url: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional(),
  token: Text.optional(),
  token_file: Path.optional(),
  ca_file: Path.optional(),
  join: z.boolean().default(false),
  name: Name.optional(),
  dns_address: NodeAddress.optional(),
  http_address: NodeAddress.optional(),
  https_address: NodeAddress.optional(),
  plain: z.boolean().default(false),
  health_listen: Endpoint.optional(),
  state: Path.optional(),
  dir: Path.optional(),
  format: z.enum(['json', 'zone']).default('json'),
  dns_only: z.boolean().default(false),
  check: Text.optional(),
  reload: Text.optional(),
  verify: Text.optional(),
  verify_removed: Text.optional(),
  nameservers: listOf(HostName).default(['ns.invalid']),
  hostmaster: Mailbox.optional(),
  nsd: NsdSettings.optional(),
  nginx: NginxSettings.optional(),
  command_timeout: Period.prefault('30s'),
  audit_interval: Period.prefault('2s'),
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
  if (needsSerial(settings) && !serialEndpointOf(settings)) {
    throw new SettingsError(
      `reload: its success does not show that a zone was loaded; give ${fields.nsd ? '' : 'dns_address, to be asked for the serial, or '}a verify command`,
    );
  }
  return settings;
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
