import { DEFAULT_SETTINGS, ZoneSettings } from './zone-settings.ts';

/** Every node understands these. A node ignores an unknown setting, yet confirms the version. */
const FIRST_SETTINGS = ['waf_level', 'origin'];

/** Each later setting is a capability of the same name, so that none can be added without one. */
function laterSettings(settings: object): string[] {
  return Object.keys(settings).filter((name) => !FIRST_SETTINGS.includes(name));
}

export const SETTING_CAPABILITIES = laterSettings(ZoneSettings.shape);

/** A node that only serves DNS has these too, since it has nothing to do for them. */
export const TLS_SETTING_CAPABILITIES = ['tls', 'force_https'];

/** The node ends TLS connections, and so may fetch its zones' private keys. */
export const TLS_SERVER_CAPABILITY = 'tls_server';

/** The node only proxies, so its having an ACME challenge does not let a CA find it. */
export const PROXY_ONLY_CAPABILITY = 'proxy_only';

/** The node serves the issued SOA serial, so it is sent a zone again when that alone is raised. */
export const SERIAL_CAPABILITY = 'serial';

/** The node can be sent only the record sets that have changed. */
export const DELTAS_CAPABILITY = 'deltas';

/** What a node can do for a rollout. */
export const ROLLOUT_CAPABILITIES = {
  trials: 'rollouts',
  checks: 'rollout_checks',
  traffic: 'rollout_traffic',
} as const;

/** A setting that is left at its default requires nothing. */
export function requiredCapabilities(settings: Record<string, unknown>): string[] {
  const defaults: Record<string, unknown> = DEFAULT_SETTINGS;
  return laterSettings(settings)
    .filter((name) => JSON.stringify(settings[name]) !== JSON.stringify(defaults[name]))
    .sort();
}
