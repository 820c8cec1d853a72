import * as z from 'zod';
import { LIMITS } from './limits.ts';
import { WafExclusion, WafExclusionInput } from './waf-exclusions.ts';

export const WafLevel = z.enum(['off', 'low', 'medium', 'high']);
export type WafLevel = z.output<typeof WafLevel>;

export const WafMode = z.enum(['block', 'detect']);
export type WafMode = z.output<typeof WafMode>;

/**
 * As Postgres and nodes have them. A later setting is left out while it is at its default, so such
 * a zone is to them just what it was in version 0.1.0.
 */
export const StoredSettings = z.object({
  waf_level: WafLevel,
  origin: z.string().nullable(),
  waf_mode: WafMode.optional(),
  waf_exclusions: z.array(WafExclusion).optional(),
  max_body_mb: z.int().optional(),
});
export type StoredSettings = z.output<typeof StoredSettings>;

export const ZoneSettings = StoredSettings.extend({
  waf_mode: WafMode.default('block').describe('`detect` records events and refuses nothing'),
  waf_exclusions: z.array(WafExclusion).default([]),
  max_body_mb: z.int().default(16).describe('A node refuses a zone above its own bound'),
});
export type ZoneSettings = z.output<typeof ZoneSettings>;

export const DEFAULT_SETTINGS = ZoneSettings.parse({ waf_level: 'medium', origin: null });

export function withDefaults(stored: StoredSettings): ZoneSettings {
  return { ...DEFAULT_SETTINGS, ...stored };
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
    max_body_mb: z.int(BODY_SIZES).min(1, BODY_SIZES).max(LIMITS.maxBodyMb, BODY_SIZES),
  })
  .partial();
export type SettingsChange = z.output<typeof SettingsChange>;
