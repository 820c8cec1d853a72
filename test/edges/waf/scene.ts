import { expect } from 'vitest';
import { startForTest } from '../../agent/folder-node.ts';
import { ScriptedGateway } from '../../agent/scripted-gateway.ts';
import { eventually } from '../../support/processes.ts';
import { realEdge } from '../real-edge.ts';

export const LEVELS = ['low', 'medium', 'high'] as const;

/** An edge with nginx alone, and the gateway that gets its events. */
export async function wafEdge(nginx = {}) {
  const [edge, gateway] = [await realEdge(), await ScriptedGateway.start()];
  const settings = { url: gateway.url, token: 't', state: edge.state };
  startForTest({ ...settings, nginx: { ...edge.nginx, ...nginx } });
  const eventsOf = (requestId: string) =>
    eventually(() => {
      const events = gateway.wafEvents.filter(({ request_id }) => request_id === requestId);
      expect(events).not.toEqual([]);
      return events;
    });
  return { edge, gateway, eventsOf };
}
