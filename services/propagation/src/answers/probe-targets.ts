import {
  NodeAddresses,
  PROXY_ONLY_CAPABILITY,
  type ProbeTarget,
  type ProbeTargets,
  ROLLOUT_CAPABILITIES,
  TLS_SERVER_CAPABILITY,
} from '@tidemark/contracts';
import { desiredVersionOf, wasWithdrawnAt, type ZoneSnapshot } from '@tidemark/core';

function protocolsOf(
  { dns_address, http_address, https_address }: NodeAddresses,
  capabilities: readonly string[],
): ProbeTarget['protocols'] {
  // Only an agent that drives nginx counts traffic. What any other node runs, its addresses tell.
  const runsNginx = capabilities.includes(ROLLOUT_CAPABILITIES.traffic);
  const onlyProxies = runsNginx
    ? capabilities.includes(PROXY_ONLY_CAPABILITY)
    : Boolean(http_address ?? https_address);
  const protocols: ProbeTarget['protocols'] = [];
  if (dns_address || !onlyProxies) protocols.push('dns');
  if (http_address || runsNginx) protocols.push('http');
  if (https_address || capabilities.includes(TLS_SERVER_CAPABILITY)) protocols.push('https');
  return protocols;
}

/** The nodes that must serve the zone, and those that its desired version took it from. */
export function probeTargets({ evidence, zone }: ZoneSnapshot): ProbeTargets {
  const nodes: ProbeTarget[] = [];
  for (const node of evidence.index.nodesByName()) {
    const must_serve = !node.revoked && desiredVersionOf(zone, node) !== null;
    if (!must_serve && !wasWithdrawnAt(zone.revision, zone, node)) continue;
    const addresses = NodeAddresses.parse(node.addresses ?? {});
    const protocols = protocolsOf(
      addresses,
      evidence.reports.of(node.id)?.report.capabilities ?? [],
    );
    nodes.push({ node_id: node.id, name: node.name, must_serve, protocols, ...addresses });
  }
  return { nodes };
}
