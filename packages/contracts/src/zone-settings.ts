import * as z from 'zod';
import { LIMITS } from './limits.ts';
import { WafExclusion, WafExclusionInput } from './waf-exclusions.ts';

export const WafLevel = z.enum(['off', 'low', 'medium', 'high']);
export type WafLevel = z.output<typeof WafLevel>;

export const WafMode = z.enum(['block', 'detect']);
export type WafMode = z.output<typeof WafMode>;

export const TlsMode = z.enum(['off', 'auto', 'custom']);
export type TlsMode = z.output<typeof TlsMode>;

export const DnssecMode = z.enum(['off', 'on']);

export const NameSource = z.enum(['visitor', 'origin']);

const hostFields = {
  name: z.string().describe('Relative to the zone; it can be a wildcard'),
  origin: z.string().optional().describe("In place of the zone's"),
  proxy: z.boolean().optional().describe('False for a host that is only in DNS'),
};
export type HostSettings = z.output<z.ZodObject<typeof hostFields>>;

/** Two entries are the same if this is. */
export function describeHost({ name, origin, proxy }: HostSettings): string {
  const fields = [origin && `origin=${origin}`, proxy !== undefined && `proxy=${proxy}`];
  return [name, ...fields.filter(Boolean)].join(' ');
}

/** An entry with only a name concerns certificates, and no node. */
export function isRouting({ origin, proxy }: HostSettings): boolean {
  return origin !== undefined || proxy !== undefined;
}

/**
 * Postgres and nodes get a later setting only when it is not at its default, so that other zones are
 * to them what they were in version 0.1.0. `withDefaults` fills in the rest.
 */
export const ZoneSettings = z.object({
  waf_level: WafLevel,
  origin: z.string().nullable(),
  waf_mode: WafMode.optional().describe('Default `block`. `detect` only records events'),
  waf_exclusions: z.array(WafExclusion).optional(),
  max_body_mb: z.int().optional().describe('Default 16. A node refuses more than its own bound'),
  tls: TlsMode.optional().describe(
    'Default `off`. `auto` orders certificates; an upload sets `custom`',
  ),
  force_https: z.boolean().optional().describe('Default false'),
  hosts: z
    .array(z.object(hostFields))
    .optional()
    .describe('The most specific entry wins. `tls=auto` orders the proxied ones too'),
  origin_host: NameSource.optional().describe('The `Host` that an origin gets. Default `visitor`'),
  origin_sni: NameSource.optional().describe('The name that TLS asks it for. Default `origin`'),
  dnssec: DnssecMode.optional().describe('Default `off`. Either takes several steps'),
});
export type ZoneSettings = z.output<typeof ZoneSettings>;

export const DEFAULT_SETTINGS: Required<ZoneSettings> = {
  waf_level: 'medium',
  origin: null,
  waf_mode: 'block',
  waf_exclusions: [],
  max_body_mb: 16,
  tls: 'off',
  force_https: false,
  hosts: [],
  origin_host: 'visitor',
  origin_sni: 'origin',
  dnssec: 'off',
};

export function isAtDefault(name: string, value: unknown): boolean {
  const defaults: Record<string, unknown> = DEFAULT_SETTINGS;
  return JSON.stringify(value) === JSON.stringify(defaults[name]);
}

export function withDefaults(settings: ZoneSettings): Required<ZoneSettings> {
  return { ...DEFAULT_SETTINGS, ...settings };
}

const BODY_SIZES = `must be a whole number from 1 to ${LIMITS.maxBodyMb}`;

// No defaults here: they would overwrite the settings that a change leaves out.
export const SettingsChange = z
  .strictObject({
    waf_level: WafLevel,
    origin: z.string().nullable(),
    waf_mode: WafMode,
    waf_exclusions: z
      .array(WafExclusionInput)
      .max(LIMITS.exclusionsPerZone, `a zone can have at most ${LIMITS.exclusionsPerZone}`)
      .describe('Replaces the whole list'),
    origin_host: NameSource,
    origin_sni: NameSource,
    tls: TlsMode,
    dnssec: DnssecMode,
    force_https: z.boolean(),
    hosts: z
      .array(z.strictObject(hostFields))
      .max(LIMITS.listedHostsPerZone, `a zone can list at most ${LIMITS.listedHostsPerZone}`)
      .describe('Replaces the whole list'),
    max_body_mb: z.int(BODY_SIZES).min(1, BODY_SIZES).max(LIMITS.maxBodyMb, BODY_SIZES),
  })
  .partial();
export type SettingsChange = z.output<typeof SettingsChange>;
