import type { TrafficCounts } from '@tidemark/contracts';
import type { RolloutRole } from '@tidemark/core';

export const LOG_STREAM = 'TIDEMARK_LOG';
export const LOG_SUBJECT = 'tidemark.log';
/** Takes a list of node ids. Gateways answer their held polls, so that they poll again at once. */
export const RELEASE_POLLS_SUBJECT = 'tidemark.gateway.release-polls';
/** Takes a list of `RolloutTraffic`, from gateways to propagation. Nothing stores it. */
export const TRAFFIC_SUBJECT = 'tidemark.rollouts.traffic';

export interface RolloutTraffic {
  role: RolloutRole;
  nodeId: string;
  counts: TrafficCounts;
  before?: TrafficCounts;
}
