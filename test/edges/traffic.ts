import type { TrafficCounts, ZoneBody } from '@tidemark/contracts';
import { expect } from 'vitest';
import type { ScriptedGateway } from '../agent/scripted-gateway.ts';
import { eventually } from '../support/processes.ts';

/** Waits until the node's reports for the zone's rollout, in its role, add up to `expected`. */
export function countedFor(
  gateway: ScriptedGateway,
  { rollout }: ZoneBody,
  expected: TrafficCounts,
) {
  return eventually(() => {
    const reports = gateway.traffic.filter(
      ({ rollout_id, trial }) => rollout_id === rollout.id && trial === rollout.trial,
    );
    const sum = (kind: keyof TrafficCounts) =>
      reports.reduce((total, counts) => total + counts[kind], 0);
    expect({ requests: sum('requests'), errors: sum('errors'), blocked: sum('blocked') }).toEqual(
      expected,
    );
  });
}
