import {
  BUNDLE_NAME,
  type SettingsChange,
  WrittenSettings,
  type Zone,
  ZoneKind,
} from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import type { Context } from '../context.ts';
import { usageError } from '../failure.ts';
import { parseRolloutPlan } from '../rollouts/plan.ts';
import { runRollout } from '../rollouts/start.ts';
import {
  Assignments,
  parseIfVersion,
  parseOptional,
  parsePools,
  parsePositiveInteger,
} from '../values.ts';
import { runChange, runUpdate } from './change.ts';
import { readZone } from './list.ts';

interface ZoneFields {
  settings: SettingsChange;
  pools?: string[];
  add_pools?: string[];
  remove_pools?: string[];
}

const SIMPLE_SETTINGS = [
  'waf_level',
  'waf_mode',
  'max_body_mb',
  'tls',
  'force_https',
  'dnssec',
  'origin_host',
  'origin_sni',
] as const;

function parseZoneFields(args: string[]): ZoneFields {
  const given = new Assignments(args, [...SIMPLE_SETTINGS, 'origin', 'pools', 'pools+', 'pools-']);
  const settings: SettingsChange = Object.fromEntries(
    SIMPLE_SETTINGS.map((name) => [
      name,
      parseOptional<unknown>(WrittenSettings.shape[name], name, given.single(name)),
    ]),
  );
  const origin = given.single('origin');
  if (origin !== undefined) settings.origin = origin === '' || origin === 'null' ? null : origin;
  const pools = given.single('pools');
  const listed = (key: 'pools+' | 'pools-'): string[] | undefined =>
    given.all(key).length > 0 ? given.all(key).flatMap((text) => parsePools(key, text)) : undefined;
  return {
    settings,
    pools: pools === undefined ? undefined : parsePools('pools', pools),
    add_pools: listed('pools+'),
    remove_pools: listed('pools-'),
  };
}

export function createZone(context: Context, zone: string, args: string[]): Promise<ExitCode> {
  const isKind = (arg: string): boolean => arg.startsWith('kind=');
  const kind = parseOptional(
    ZoneKind,
    'kind',
    new Assignments(args.filter(isKind), ['kind']).single('kind'),
  );
  if (!kind && BUNDLE_NAME.test(zone))
    throw usageError(
      `${zone} is no domain name, which needs at least two labels. For a bundle, add kind=files.`,
    );
  const fields = parseZoneFields(args.filter((arg) => !isKind(arg)));
  if (fields.add_pools ?? fields.remove_pools) throw usageError('A new zone takes pools=a,b.');
  return runChange(context, {
    zone,
    kind: 'create',
    ordersCertificate: fields.settings.tls === 'auto',
    send: (client, request, reason) =>
      client.call('createZone', { ...request, body: { name: zone, kind, ...fields, reason } }),
  });
}

export function setZone(context: Context, zone: string, args: string[]): Promise<ExitCode> {
  return changeSettings(context, zone, parseZoneFields(args));
}

export async function readZoneToChange({ flags }: Context, zone: string): Promise<Zone> {
  const found = await readZone(flags, zone);
  const wanted = parseIfVersion(flags) ?? found.version;
  if (found.version === wanted) return found;
  throw new CommandError(
    `${found.name} is at version ${found.version}, not ${wanted}.`,
    EXIT.conflict,
  );
}

/** With `base`, it fails unless the zone is still as it was read. */
export function changeSettings(
  context: Context,
  zone: string,
  fields: ZoneFields,
  base?: Zone,
): Promise<ExitCode> {
  const ifMatch = base?.change_id;
  const plan = parseRolloutPlan(context.flags);
  if (plan && (fields.pools ?? fields.add_pools ?? fields.remove_pools))
    throw usageError('pools= cannot go with --rollout; change the pools directly.');
  if (plan) return runRollout(context, zone, { ...plan, settings: fields.settings }, ifMatch);

  const { now } = context.flags;
  const { tls, hosts } = fields.settings;
  return runChange(context, {
    zone,
    kind: 'update',
    ordersCertificate: tls === 'auto' || (hosts !== undefined && base?.settings.tls === 'auto'),
    send: (client, request, reason) =>
      client.call('updateZone', {
        ...request,
        ifMatch: ifMatch ?? request.ifMatch,
        body: { ...fields, now, reason },
      }),
  });
}

export function rollBackZone(context: Context, zone: string, target: string): Promise<ExitCode> {
  const version = parsePositiveInteger('version', target);
  return runUpdate(context, zone, (client, request, reason) =>
    client.call('rollback', { ...request, body: { version, force: context.flags.force, reason } }),
  );
}

export function deleteZone(context: Context, zone: string): Promise<ExitCode> {
  return runChange(context, {
    zone,
    kind: 'delete',
    send: (client, request, reason) =>
      client.call('deleteZone', {
        ...request,
        query: { ...request.query, force: context.flags.force },
        body: { reason },
      }),
  });
}

export function restoreZone(context: Context, zone: string): Promise<ExitCode> {
  const given = context.flags.pools;
  const pools = given === undefined ? undefined : parsePools('--pools', given);
  return runChange(context, {
    zone,
    kind: 'create',
    send: (client, request, reason) =>
      client.call('restoreZone', { ...request, body: { pools, reason } }),
  });
}

export function moveZone(context: Context, zone: string, org: string): Promise<ExitCode> {
  return runChange(context, {
    zone,
    kind: 'update',
    newOrg: org,
    send: (client, request, reason) =>
      client.call('moveZone', { ...request, body: { org, reason } }),
  });
}
