import {
  DELTAS_CAPABILITY,
  PROXY_ONLY_CAPABILITY,
  ROLLOUT_CAPABILITIES,
  SERIAL_CAPABILITY,
  SETTING_CAPABILITIES,
  TLS_SERVER_CAPABILITY,
  TLS_SETTING_CAPABILITIES,
} from '@tidemark/contracts';
import type { Settings } from '../settings/settings.ts';

/** A server behind `dir` is given no keys, so unless it only serves DNS it may be proxying without TLS. */
function mayProxyWithoutTls({ nginx, dir, format, dns_only }: Settings): boolean {
  if (nginx) return !nginx.listen_tls;
  return dir !== undefined && format === 'json' && !dns_only;
}

export function capabilitiesOf(settings: Settings): string[] {
  const { nginx, nsd, dir, verify } = settings;
  const lacked = mayProxyWithoutTls(settings) ? TLS_SETTING_CAPABILITIES : [];
  const capabilities = SETTING_CAPABILITIES.filter((name) => !lacked.includes(name));
  if (nginx?.listen_tls) capabilities.push(TLS_SERVER_CAPABILITY);
  capabilities.push(nsd || dir ? SERIAL_CAPABILITY : PROXY_ONLY_CAPABILITY);
  capabilities.push(DELTAS_CAPABILITY, ROLLOUT_CAPABILITIES.trials);
  if (nginx || verify) capabilities.push(ROLLOUT_CAPABILITIES.checks);
  if (nginx) capabilities.push(ROLLOUT_CAPABILITIES.traffic);
  return capabilities;
}
