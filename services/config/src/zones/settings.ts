import {
  DEFAULT_SETTINGS,
  describeExclusion,
  requiredCapabilities,
  type SettingsChange,
  type WafExclusion,
  withDefaults,
  withoutRepeats,
  type ZoneDiff,
  type ZoneSettings,
} from '@tidemark/contracts';
import { normaliseOrigin } from '@tidemark/dns';
import { inField } from './input.ts';

export function applySettings(stored: ZoneSettings, change: SettingsChange): ZoneSettings {
  const settings = { ...withDefaults(stored), ...change };
  const { origin } = change;
  if (typeof origin === 'string') {
    settings.origin = inField('settings.origin', () => normaliseOrigin(origin));
  }
  // In one order, so that the same exclusions in another are no change.
  settings.waf_exclusions = withoutRepeats(settings.waf_exclusions).sort((a, b) =>
    describeExclusion(a) < describeExclusion(b) ? -1 : 1,
  );
  const inUse = requiredCapabilities(settings);
  const later = Object.entries(settings).filter(([name]) => inUse.includes(name));
  return { waf_level: settings.waf_level, origin: settings.origin, ...Object.fromEntries(later) };
}

/** A new zone has nothing before it. Each exclusion that comes or goes is a change of its own. */
export function diffSettings(
  before: ZoneSettings | null,
  after: ZoneSettings,
): ZoneDiff['settings'] {
  const [old, next] = [withDefaults(before ?? DEFAULT_SETTINGS), withDefaults(after)];
  const names = Object.keys({ ...before, ...after }).sort() as (keyof ZoneSettings)[];
  return names.flatMap((name) => {
    if (name === 'waf_exclusions') return diffExclusions(old[name], next[name]);
    const change = {
      name,
      before: before ? (old[name]?.toString() ?? null) : null,
      after: next[name]?.toString() ?? null,
    };
    return change.before === change.after ? [] : [change];
  });
}

function diffExclusions(before: WafExclusion[], after: WafExclusion[]): ZoneDiff['settings'] {
  const name = 'waf_exclusions';
  const [old, next] = [before.map(describeExclusion), after.map(describeExclusion)];
  const removed = old.filter((text) => !next.includes(text));
  const added = next.filter((text) => !old.includes(text));
  return [
    ...removed.map((text) => ({ name, before: text, after: null })),
    ...added.map((text) => ({ name, before: null, after: text })),
  ];
}
