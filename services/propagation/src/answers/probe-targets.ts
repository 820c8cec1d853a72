import {
  NO_ADDRESSES,
  type NodeAddresses,
  PROXY_ONLY_CAPABILITY,
  type ProbeTarget,
  type ProbeTargets,
  ROLLOUT_CAPABILITIES,
  SERIAL_CAPABILITY,
  TLS_SERVER_CAPABILITY,
} from '@tidemark/contracts';
import { desiredVersionOf, isInScope, wasWithdrawnAt, type ZoneSnapshot } from '@tidemark/core';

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
export function probeTargets({ evidence, zone, question }: ZoneSnapshot): ProbeTargets {
  const nodes: ProbeTarget[] = [];
  for (const node of evidence.index.nodesByName()) {
    const must_serve = !node.revoked && desiredVersionOf(zone, node) !== null;
    if (!must_serve && !wasWithdrawnAt(zone.revision, zone, node)) continue;
    const addresses = { ...NO_ADDRESSES, ...node.addresses };
    const report = evidence.reports.of(node.id)?.report;
    if (!isInScope(node, report, question)) continue;
    const capabilities = report?.capabilities ?? [];
    const protocols = protocolsOf(addresses, capabilities).filter(
      (protocol) => !question.role || (protocol === 'dns') === (question.role === 'dns'),
    );
    const serves_serial = capabilities.includes(SERIAL_CAPABILITY);
    nodes.push({
      node_id: node.id,
      name: node.name,
      must_serve,
      serves_serial,
      protocols,
      ...addresses,
    });
  }
  return { serial: evidence.index.zoneVersion(zone.id, question.version)?.serial ?? null, nodes };
}
