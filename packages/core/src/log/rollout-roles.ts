import { countLeading } from '../sorted.ts';
import type { NodeEntry, RolloutEntry } from './entry.ts';

/** In place of a wave's number, for the nodes that count traffic without the trial. */
export const CONTROL_GROUP = 0;

/** A node's part in a rollout. */
export interface RolloutRole {
  id: string;
  /** The number of the wave that gave it the trial, or `CONTROL_GROUP`. */
  wave: number;
}

/** The revision that added the node: as unique as its id, and a fifth of the length. */
export function nodeNumberOf(node: NodeEntry): number {
  return node.memberships[0]?.from.revision ?? node.revision;
}

function includesSorted(numbers: readonly number[], wanted: number): boolean {
  return numbers[countLeading(numbers, (number) => number < wanted)] === wanted;
}

export function roleAt(
  { id, waves, controls, ended }: RolloutEntry,
  node: NodeEntry,
  revision: number,
): RolloutRole | undefined {
  const reached = waves.filter((wave) => wave.revision <= revision);
  if (reached.length === 0 || (ended && ended.revision <= revision)) return undefined;
  const number = nodeNumberOf(node);
  const wave = reached.find(({ nodes }) => includesSorted(nodes, number));
  if (wave) return { id, wave: wave.number };
  return includesSorted(controls, number) ? { id, wave: CONTROL_GROUP } : undefined;
}

export function isTrial(role: RolloutRole | undefined): boolean {
  return role !== undefined && role.wave !== CONTROL_GROUP;
}

/** The numbers of all the nodes that have had a role. */
export function participantsOf({ waves, controls }: RolloutEntry): Set<number> {
  return new Set([...waves.flatMap((wave) => wave.nodes), ...controls]);
}

/** The numbers of the nodes whose role this entry changes. */
export function nodesAffectedBy(entry: RolloutEntry): Set<number> {
  const { waves, ended, revision } = entry;
  if (ended?.revision === revision || waves[0]?.revision === revision) return participantsOf(entry);
  return new Set(waves.find((wave) => wave.revision === revision)?.nodes);
}
