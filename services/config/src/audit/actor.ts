import type { Caller } from '@tidemark/runtime';

/** Who makes a change: a request's caller, or the control plane itself, which has only a name. */
export type Actor = Partial<Caller>;

export const SYSTEM: Actor = { name: 'tidemark' };
export const ACME: Actor = { name: 'acme' };
