import * as z from 'zod';
import { QueryBoolean } from './common.ts';
import { SettingsChange } from './zone-settings.ts';
import { RecordChanges, UpdateZone } from './zones.ts';

// Each of these leaves alone what it cannot read, for the setting's own schema to refuse.

/** YAML 1.1 tools rewrite `off` as `false`, and `on` as `true`. */
function toWord(value: unknown): unknown {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return typeof value === 'string' ? value.toLowerCase() : value;
}

function toBoolean(value: unknown): unknown {
  return QueryBoolean.safeParse(String(value)).data ?? value;
}

function toNumber(value: unknown): unknown {
  return typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
}

/** Only `[]` is an empty list: a blank left by mistake must not take a zone out of its pools. */
function toList(value: unknown): unknown[] | null {
  if (typeof value === 'string') return value.match(/[^\s,]+/g);
  return value === null ? null : [value].flat();
}

function toExclusion(value: unknown): unknown {
  const hasRule = typeof value === 'object' && value !== null && 'rule' in value;
  return hasRule ? { ...value, rule: toNumber(value.rule) } : value;
}

function toHost(value: unknown): unknown {
  if (typeof value === 'string') return { name: value };
  const hasProxy = typeof value === 'object' && value !== null && 'proxy' in value;
  return hasProxy ? { ...value, proxy: toBoolean(value.proxy) } : value;
}

function toHosts(value: unknown): unknown {
  return toList(value)?.map(toHost) ?? null;
}

const { shape } = SettingsChange;

/** A zone's settings and pools as a person writes them, in a file or on the command line. */
export const WrittenSettings = SettingsChange.extend({
  waf_level: z.preprocess(toWord, shape.waf_level),
  waf_mode: z.preprocess(toWord, shape.waf_mode),
  origin_host: z.preprocess(toWord, shape.origin_host),
  origin_sni: z.preprocess(toWord, shape.origin_sni),
  tls: z.preprocess(toWord, shape.tls),
  dnssec: z.preprocess(toWord, shape.dnssec),
  force_https: z.preprocess(toBoolean, shape.force_https),
  max_body_mb: z.preprocess(toNumber, shape.max_body_mb),
  waf_exclusions: z.preprocess(
    (value) => toList(value)?.map(toExclusion) ?? null,
    shape.waf_exclusions,
  ),
  hosts: z.preprocess(toHosts, shape.hosts),
  pools: z.preprocess(toList, UpdateZone.shape.pools),
}).partial();

/** A zone's settings file, beside its zone file. */
export const SettingsFile = WrittenSettings.extend({
  ignore: z.preprocess(toList, RecordChanges.shape.ignore).optional(),
});
