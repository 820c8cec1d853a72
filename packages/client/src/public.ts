// What `tidemark` and `tidemark/client` export: the client, and the types of what it returns.
export type {
  ChangeResult,
  EdgeNode,
  FieldError,
  Fleet,
  FleetNode,
  FleetStatus,
  Identity,
  IssuedNode,
  IssuedToken,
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
  RouteName,
  TimingInForce,
  Token,
  TokenRole,
  WafLevel,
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
export type { WatchOptions } from './watch.ts';
