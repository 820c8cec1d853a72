import type { Principal } from '@tidemark/runtime';

/** Who makes a change: a principal, or the control plane itself, which has only a name. */
export type Actor = Partial<Principal>;

export const SYSTEM: Actor = { name: 'tidemark' };
export const ACME: Actor = { name: 'acme' };
