import type { NodeEntry } from '../log/entry.ts';
import type { LogIndex } from '../log/log-index.ts';
import type { FleetReports } from '../reports/fleet-reports.ts';
import type { Timing } from './decide-status.ts';

/** All that a status is derived from. The index is at least as new as every report. */
export interface Evidence {
  index: LogIndex;
  reports: FleetReports;
  timing: Timing;
  nowMs: number;
}

/** When Redis lost a node's report, its delay counts only from when recording resumed. */
export function clampIfReportLost(evidence: Evidence, node: NodeEntry, sinceMs: number): number {
  const { reports, nowMs } = evidence;
  if (!reports.isLost(node)) return sinceMs;
  return Math.max(sinceMs, reports.recording?.sinceMs ?? nowMs);
}
