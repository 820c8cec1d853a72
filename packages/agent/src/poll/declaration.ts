import {
  AUTHORITY_CAPABILITY,
  DELTAS_CAPABILITY,
  DNSSEC_CAPABILITY,
  FILES_ROLE,
  NodeRole,
  type PollRequest,
  PROXY_ONLY_CAPABILITY,
  ROLLOUT_CAPABILITIES,
  SERIAL_CAPABILITY,
  SETTING_CAPABILITIES,
  TLS_SERVER_CAPABILITY,
  TLS_SETTING_CAPABILITIES,
  TXT_STRINGS_CAPABILITY,
} from '@tidemark/contracts';
import { roleOfServer } from '../edges/edge-server.ts';
import { type Settings, serialEndpointOf, servesZones } from '../settings/settings.ts';

export type Declaration = Pick<
  PollRequest,
  'capabilities' | 'nameservers' | 'roles' | 'bundles' | 'evidence' | 'bundle_evidence'
>;

function evidenceOfFolder(settings: Settings): string {
  if (!settings.dir || (settings.verify && settings.verify_removed) || serialEndpointOf(settings))
    return 'served';
  return settings.reload ? 'reloaded' : 'written';
}

/** The weakest among them. */
function evidenceOfBundles({ bundles }: Settings): string | undefined {
  if (!bundles) return undefined;
  const unverified = Object.values(bundles).filter(({ verify }) => !verify);
  if (unverified.length === 0) return 'served';
  return unverified.every(({ reload }) => reload) ? 'reloaded' : 'written';
}

function rolesOf(settings: Settings): string[] | undefined {
  if (!servesZones(settings)) return [FILES_ROLE];
  const servers = (['dir', 'nsd', 'nginx'] as const).filter((name) => settings[name]);
  const roles = new Set(servers.map((name) => roleOfServer(name, settings)));
  if (settings.primary) roles.add('dns');
  return roles.has(undefined) ? undefined : NodeRole.options.filter((role) => roles.has(role));
}

/** What each poll says of the node itself. */
export function declarationOf(settings: Settings): Declaration {
  return {
    capabilities: capabilitiesOf(settings),
    nameservers: settings.nameservers,
    roles: rolesOf(settings),
    bundles: settings.bundles && Object.keys(settings.bundles),
    evidence: evidenceOfFolder(settings),
    bundle_evidence: evidenceOfBundles(settings),
  };
}

/** A server behind `dir` is given no keys, so unless it only serves DNS it may be proxying without TLS. */
function mayProxyWithoutTls({ nginx, dir, format, dns_only }: Settings): boolean {
  if (nginx) return !nginx.listen_tls;
  return dir !== undefined && format === 'json' && !dns_only;
}

function capabilitiesOf(settings: Settings): string[] {
  const { nginx, nsd, dir, primary, verify } = settings;
  const lacked = mayProxyWithoutTls(settings) ? TLS_SETTING_CAPABILITIES : [];
  const capabilities = SETTING_CAPABILITIES.filter((name) => !lacked.includes(name));
  if (nginx?.listen_tls) capabilities.push(TLS_SERVER_CAPABILITY);
  if (nsd || dir || primary) capabilities.push(SERIAL_CAPABILITY, AUTHORITY_CAPABILITY);
  else if (nginx) capabilities.push(PROXY_ONLY_CAPABILITY);
  const writesJson = dir !== undefined && settings.format === 'json';
  if ((nsd || dir || primary) && !writesJson) capabilities.push(DNSSEC_CAPABILITY);
  capabilities.push(DELTAS_CAPABILITY, TXT_STRINGS_CAPABILITY, ROLLOUT_CAPABILITIES.trials);
  if (nginx || verify) capabilities.push(ROLLOUT_CAPABILITIES.checks);
  if (nsd || primary || serialEndpointOf(settings))
    capabilities.push(ROLLOUT_CAPABILITIES.dnsChecks);
  if (nginx) capabilities.push(ROLLOUT_CAPABILITIES.traffic);
  if (Object.values(settings.bundles ?? {}).some((bundle) => bundle.verify))
    capabilities.push(ROLLOUT_CAPABILITIES.bundleChecks);
  return capabilities;
}
