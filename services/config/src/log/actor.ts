import type { Principal } from '@tidemark/runtime';

/** Who makes a change: a principal, or the control plane itself, which has only a name. */
export type Actor = Principal | ({ name: string } & Partial<Record<Rights, never>>);
type Rights = Exclude<keyof Principal, 'name'>;

export const SYSTEM: Actor = { name: 'tidemark' };
export const ACME: Actor = { name: 'acme' };
