import { Gauge, Registry } from 'prom-client';
import type { AgentStatus } from '../state/status-socket.ts';

const GAUGES: Record<string, [string, (status: AgentStatus) => number | boolean]> = {
  healthy: ['1 while the health check passes.', ({ healthy }) => healthy],
  serving: ['1 while its servers are seen to serve what it reports.', ({ serving }) => serving],
  drained: ['1 while the node is drained.', ({ drained }) => drained],
  failing: [
    "1 while it has an error of its own, such as a server's.",
    ({ error }) => error !== null,
  ],
  polls_failing: ['1 while its polls fail.', (status) => status.control_plane_error !== null],
  zones: ['Zones that it holds.', ({ zones }) => zones],
  rejected_zones: ['Zones whose latest version it refuses.', ({ rejected }) => rejected.length],
};

/** In Prometheus's text format. */
export async function renderMetrics(status: AgentStatus): Promise<{ type: string; text: string }> {
  const registry = new Registry();
  for (const [name, [help, read]] of Object.entries(GAUGES)) {
    new Gauge({ name: `tidemark_agent_${name}`, help, registers: [registry] }).set(
      Number(read(status)),
    );
  }
  return { type: registry.contentType, text: await registry.metrics() };
}
