import type { DnssecStage } from '@tidemark/contracts';
import type { ZoneKey } from './keys.ts';

/** Enough for a node that a restore has left some rollovers behind. */
const RETIRED_KEYS_KEPT = 20;

/** It is stored in the zone's row, and each change of it is a version. */
export interface DnssecState {
  stage: DnssecStage;
  /** All of them are published, and sign. */
  keys: ZoneKey[];
  /** The ids of the keys that were dropped on purpose. A node drops no other. */
  retired: string[];
  /** How many keys have been derived for the zone. */
  generation: number;
}

export const NEVER_SIGNED: DnssecState = { stage: 'off', keys: [], retired: [], generation: 0 };

export function isSigned(state: DnssecState | null): state is DnssecState {
  return state !== null && state.keys.length > 0;
}

/** The keys whose DS the parent should have now. Null while it should leave things as they are. */
export function offeredKeys({ stage, keys }: DnssecState): ZoneKey[] | null {
  if (stage === 'removing_ds') return [];
  const isSafe = ['awaiting_ds', 'signed', 'replacing_ds', 'removing_key'].includes(stage);
  return isSafe ? keys.filter(({ role, isOld }) => role !== 'zsk' && !isOld) : null;
}

function asCurrent(keys: ZoneKey[]): ZoneKey[] {
  return keys.map(({ isOld: _isOld, ...key }) => key);
}

/** Turns signing on, or begins a rollover. The keys that it has go on signing, since the parent may name them. */
export function withNewKeys(state: DnssecState, added: ZoneKey[]): DnssecState {
  const isAdded = (id: string): boolean => added.some((key) => key.id === id);
  const others = state.keys.filter(({ id }) => !isAdded(id));
  const retired = state.retired.filter((id) => !isAdded(id));
  if (['off', 'unsigning', 'signing', 'removing_ds'].includes(state.stage))
    return { ...state, stage: 'signing', keys: [...asCurrent(others), ...added], retired };
  const old = others.map((key): ZoneKey => ({ ...key, isOld: true }));
  return { ...state, stage: 'publishing_key', keys: [...old, ...added], retired };
}

/** Even a DS that was never offered may be at the parent. */
export function turnedOff(state: DnssecState): DnssecState {
  return { ...state, stage: 'removing_ds', keys: asCurrent(state.keys) };
}

export function withRetired(state: DnssecState, ids: string[]): DnssecState {
  return {
    ...state,
    keys: state.keys.filter(({ id }) => !ids.includes(id)),
    retired: [...new Set([...state.retired, ...ids])].slice(-RETIRED_KEYS_KEPT),
  };
}

export function inStage(state: DnssecState, stage: DnssecStage): DnssecState {
  const dropped = state.keys.filter(
    ({ isOld }) => stage === 'unsigning' || (stage === 'removing_key' && isOld),
  );
  const ids = dropped.map(({ id }) => id);
  return { ...withRetired(state, ids), stage };
}
