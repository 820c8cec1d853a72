import {
  DEFAULT_SETTINGS,
  describeExclusion,
  describeHost,
  type HostSettings,
  isAtDefault,
  LIMITS,
  type SettingsChange,
  withDefaults,
  withoutRepeats,
  type ZoneDiff,
  type ZoneSettings,
} from '@tidemark/contracts';
import { APEX, isHostName, normaliseOrigin, normaliseOwnerName, originsOf } from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import { inField } from './input.ts';
import type { ZoneRow } from './zone-store.ts';

function normaliseHost(host: HostSettings, zone: string, field: string): HostSettings {
  const { origin, proxy } = host;
  const name = inField(`${field}.name`, () => normaliseOwnerName(host.name, zone));
  if (name !== APEX && !isHostName(`${name}.${zone}`)) {
    const message = 'may hold only letters, digits and inner hyphens, after an optional "*."';
    throw invalid([{ field: `${field}.name`, message }]);
  }
  if (origin === undefined) return { name, ...(proxy !== undefined && { proxy }) };
  if (proxy === false)
    throw invalid([{ field, message: 'cannot have both an origin and proxy=false' }]);
  return { name, origin: inField(`${field}.origin`, () => normaliseOrigin(origin)) };
}

function normaliseHosts(hosts: HostSettings[], zone: string): HostSettings[] {
  const byName = new Map<string, HostSettings>();
  for (const [place, given] of hosts.entries()) {
    const field = `settings.hosts[${place}]`;
    const host = normaliseHost(given, zone, field);
    if (describeHost(byName.get(host.name) ?? host) !== describeHost(host))
      throw invalid([{ field, message: `lists ${host.name} again, with other settings` }]);
    byName.set(host.name, host);
  }
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function applySettings(zone: ZoneRow, change: SettingsChange): ZoneSettings {
  const settings = { ...withDefaults(zone.settings), ...change };
  if (change.hosts) settings.hosts = normaliseHosts(change.hosts, zone.name);
  const { origin } = change;
  if (typeof origin === 'string') {
    settings.origin = inField('settings.origin', () => normaliseOrigin(origin));
  }
  if (originsOf(settings).length > LIMITS.originsPerZone) {
    const message = `a zone can have at most ${LIMITS.originsPerZone} different origins`;
    throw invalid([{ field: 'settings.hosts', message }], 'limit_exceeded');
  }
  // In one order, so that the same exclusions in another are no change.
  settings.waf_exclusions = withoutRepeats(settings.waf_exclusions).sort((a, b) =>
    describeExclusion(a) < describeExclusion(b) ? -1 : 1,
  );
  const later = Object.entries(settings).filter(([name, value]) => !isAtDefault(name, value));
  return { waf_level: settings.waf_level, origin: settings.origin, ...Object.fromEntries(later) };
}

/** A new zone has nothing before it. Each item of a list that comes or goes is a change of its own. */
export function diffSettings(
  before: ZoneSettings | null,
  after: ZoneSettings,
): ZoneDiff['settings'] {
  const [old, next] = [withDefaults(before ?? DEFAULT_SETTINGS), withDefaults(after)];
  const names = Object.keys({ ...before, ...after }).sort() as (keyof ZoneSettings)[];
  return names.flatMap((name) => {
    if (name === 'waf_exclusions') return diffLists(name, old[name], next[name], describeExclusion);
    if (name === 'hosts') return diffLists(name, old[name], next[name], describeHost);
    const change = {
      name,
      before: before ? (old[name]?.toString() ?? null) : null,
      after: next[name]?.toString() ?? null,
    };
    return change.before === change.after ? [] : [change];
  });
}

export function diffLists<Item>(
  name: string,
  before: Item[],
  after: Item[],
  describe: (item: Item) => string,
): ZoneDiff['settings'] {
  const [old, next] = [before.map(describe), after.map(describe)];
  const removed = old.filter((text) => !next.includes(text));
  const added = next.filter((text) => !old.includes(text));
  return [
    ...removed.map((text) => ({ name, before: text, after: null })),
    ...added.map((text) => ({ name, before: null, after: text })),
  ];
}
