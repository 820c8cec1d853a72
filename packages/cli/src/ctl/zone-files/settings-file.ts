import { isDeepStrictEqual } from 'node:util';
import { readSettingsFile } from '@tidemark/agent';
import {
  checkInput,
  describeFieldError,
  type SettingsChange,
  SettingsFile,
  withDefaults,
  type Zone,
} from '@tidemark/contracts';
import { stringify } from 'yaml';
import { CommandError } from '../../exit.ts';

/** What a zone's YAML file sets. The rest of the zone's settings are left as they are. */
export interface ZoneSettingsFile {
  file: string;
  settings: SettingsChange;
  pools?: string[];
  /** Patterns of the record sets that are left as they are. */
  ignore?: string[];
}

export const SETTINGS_EXTENSION = /\.ya?ml$/i;

export async function readZoneSettings(path: string, file: string): Promise<ZoneSettingsFile> {
  const checked = checkInput(SettingsFile, await readSettingsFile(path), 'file');
  if (checked.errors) throw new CommandError(checked.errors.map(describeFieldError).join('\n'));
  const { pools, ignore, ...settings } = checked.value;
  return { file, settings, ignore, pools: pools && [...new Set(pools)].sort() };
}

export function renderZoneSettings({ pools, settings }: Zone, ignore?: string[]): string {
  // A file with `dnssec: off` would be refused once the zone is signed.
  const dnssec = settings.dnssec === 'on' ? 'on' : undefined;
  return stringify({ pools, ...withDefaults(settings), dnssec, ignore });
}

/** Only these are sent, since naming a setting at all aborts a rollout of it. Null if there are none. */
export function differencesFrom(
  zone: Zone,
  wanted: ZoneSettingsFile,
): Pick<ZoneSettingsFile, 'settings' | 'pools'> | null {
  const present: Record<string, unknown> = withDefaults(zone.settings);
  const settings = Object.entries(wanted.settings).filter(
    ([name, value]) => !isDeepStrictEqual(value, present[name]),
  );
  const pools = isDeepStrictEqual(wanted.pools, zone.pools) ? undefined : wanted.pools;
  return pools || settings.length > 0 ? { settings: Object.fromEntries(settings), pools } : null;
}
