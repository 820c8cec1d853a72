import type { Cursor } from './cursor.ts';
import type { NodeEntry, ZoneEntry } from './entry.ts';
import type { LogIndex } from './log-index.ts';
import { isTrial, type RolloutRole } from './rollout-roles.ts';

/** Identifies the body that a node is sent: a version of a zone, and its role in any rollout. */
export interface ZoneVersion
  extends Pick<ZoneEntry, 'id' | 'version' | 'mark' | 'sizeBytes' | 'requires'> {
  rollout?: RolloutRole;
}

/** The version that a node of this pool should have, as of one entry. Null for none. */
export function desiredVersionOf(
  zone: ZoneEntry | undefined,
  { pool }: Pick<Cursor, 'pool'>,
): ZoneEntry | null {
  return zone?.pools.includes(pool) ? zone : null;
}

/** That version, with the node's role in a rollout on top. A trial never changes the number. */
export function desiredBodyOf(
  index: LogIndex,
  zoneId: string,
  node: NodeEntry,
  cursor: Pick<Cursor, 'pool' | 'revision'>,
): ZoneVersion | null {
  const zone = desiredVersionOf(index.zoneAt(zoneId, cursor.revision), cursor);
  const rollout = zone && index.rollouts.roleAt(zoneId, node, cursor.revision);
  if (!rollout) return zone;
  const trial = isTrial(rollout) ? index.rollouts.byId(rollout.id) : undefined;
  return { ...zone, sizeBytes: zone.sizeBytes + (trial?.addedBytes ?? 0), rollout };
}

/** Bodies with the same key are the same. */
export function bodyKeyOf({ mark, rollout }: ZoneVersion): string {
  return rollout ? `${mark} ${rollout.id} ${rollout.wave}` : mark;
}
