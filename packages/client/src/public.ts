// What `tidemark` and `tidemark/client` export: the client, and the types of what it returns.
export type {
  ChangeResult,
  Check,
  EdgeNode,
  FieldError,
  Fleet,
  FleetNode,
  FleetStatus,
  Gate,
  Identity,
  IssuedNode,
  IssuedToken,
  Maintenance,
  NodeImpact,
  NodeStatus,
  Org,
  Overwrite,
  Page,
  PollAnswer,
  Problem,
  ProblemCode,
  Propagation,
  PropagationChange,
  PropagationNode,
  PropagationSummary,
  RecordDiff,
  RecordEdit,
  RecordSet,
  RecordSetInput,
  Rollout,
  RolloutPolicy,
  RolloutState,
  RolloutWave,
  RouteName,
  TimingInForce,
  Token,
  TokenRole,
  WafEvent,
  WafEvents,
  WafExclusion,
  WafLevel,
  WafMode,
  WaitOutcome,
  Zone,
  ZoneBody,
  ZoneDiff,
  ZoneRejection,
  ZoneSettings,
  ZoneVersion,
} from '@tidemark/contracts';
export { printable } from '@tidemark/contracts';
export { type ClientOptions, TidemarkClient } from './client.ts';
export { TidemarkError } from './error.ts';
export { nodesBehind, nodesRejecting, problemsFirst } from './nodes.ts';
export type { Answer, CallableRoute, CallOptions, PagedRoute, PageItem } from './route-types.ts';
export type { WaitOptions, WaitResult } from './wait.ts';
export type { RolloutWaitOptions, RolloutWaitResult } from './wait-rollout.ts';
export type { WatchOptions } from './watch.ts';
