import { isAtDefault, isRouting, ZoneSettings } from './zone-settings.ts';

/**
 * A node ignores an unknown setting, yet confirms the version. Every node understands the first two, and
 * what a zone requires for DNSSEC goes by its keys.
 */
const WITHOUT_CAPABILITY = ['waf_level', 'origin', 'dnssec'];

/** Each later setting is a capability of the same name, so that none can be added without one. */
function laterSettings(settings: object): string[] {
  return Object.keys(settings).filter((name) => !WITHOUT_CAPABILITY.includes(name));
}

export const SETTING_CAPABILITIES = laterSettings(ZoneSettings.shape);

/** A node that only serves DNS has these too, since it has nothing to do for them. */
export const TLS_SETTING_CAPABILITIES = ['tls', 'force_https'];

/** The node ends TLS connections, and so needs its zones' private keys. */
export const TLS_SERVER_CAPABILITY = 'tls_server';

/** The node only proxies, so its having an ACME challenge does not let a CA find it. */
export const PROXY_ONLY_CAPABILITY = 'proxy_only';

/** The node serves the issued SOA serial, so it is sent a zone again when that alone is raised. */
export const SERIAL_CAPABILITY = 'serial';

/** The node takes the operator's name servers. On gaining this, it is sent its zones again. */
export const AUTHORITY_CAPABILITY = 'authority';

/** The node serves a TXT value in the strings that it was given. */
export const TXT_STRINGS_CAPABILITY = 'txt_strings';

/** The node serves a zone's signatures, and its SOA and NS records exactly as they were signed. */
export const DNSSEC_CAPABILITY = 'dnssec';

/** The others that a zone can require concern only web servers. */
export const DNS_CAPABILITIES = [DNSSEC_CAPABILITY, TXT_STRINGS_CAPABILITY];

/** The node can be sent only the record sets that have changed. */
export const DELTAS_CAPABILITY = 'deltas';

/** What a node can do for a rollout. */
export const ROLLOUT_CAPABILITIES = {
  trials: 'rollouts',
  checks: 'rollout_checks',
  dnsChecks: 'rollout_dns_checks',
  bundleChecks: 'rollout_bundle_checks',
  traffic: 'rollout_traffic',
} as const;

/** Only a node that runs a web server has one of these. */
export function declaresWebRole(capabilities: readonly string[]): boolean {
  const ofWebServers = [TLS_SERVER_CAPABILITY, PROXY_ONLY_CAPABILITY, ROLLOUT_CAPABILITIES.traffic];
  return ofWebServers.some((name) => capabilities.includes(name));
}

/** A setting that is left at its default requires nothing. */
export function requiredCapabilities(settings: ZoneSettings, splitTxtCount = 0): string[] {
  const used: Record<string, unknown> = {
    ...settings,
    hosts: settings.hosts?.filter(isRouting) ?? [],
  };
  const needed = laterSettings(used).filter((name) => !isAtDefault(name, used[name]));
  return [...needed, ...(splitTxtCount > 0 ? [TXT_STRINGS_CAPABILITY] : [])].sort();
}
