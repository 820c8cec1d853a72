// What the other packages of the workspace use. Users get only what public.ts lists.
export { type ClientOptions, TidemarkClient } from './client.ts';
export { type DiffLine, omittedRecordSets, recordDiffLines } from './diff.ts';
export { TidemarkError } from './error.ts';
export {
  fleetUrgency,
  hasVersion,
  isUndone,
  nodesBehind,
  nodesRejecting,
  problemsFirst,
  reportsFault,
} from './nodes.ts';
export { findOverwrite, type OverwrittenBy } from './overwrite.ts';
export type {
  Answer,
  AttemptOptions,
  CallableRoute,
  CallOptions,
  PagedRoute,
  PageItem,
} from './route-types.ts';
export type { WaitOptions, WaitResult } from './wait.ts';
export type { WatchOptions } from './watch.ts';
