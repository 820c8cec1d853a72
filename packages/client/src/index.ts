// What the other packages of the workspace use. Users get only what public.ts lists.

export * from './attention.ts';
export * from './diff.ts';
export { ignoreStatus } from './error.ts';
export * from './explain/explain.ts';
export * from './explain/facts.ts';
export { isOutage } from './long-poll.ts';
export * from './nodes.ts';
export * from './public.ts';
export type { AttemptOptions } from './route-types.ts';
export * from './wording.ts';
