import type { Cursor } from './cursor.ts';
import type { NodeEntry, ZoneEntry } from './entry.ts';
import type { LogIndex } from './log-index.ts';
import { isTrial, type RolloutRole } from './rollout-roles.ts';
import { subscribes } from './subscriptions.ts';

/** Identifies the body that a node is sent: a version of a zone, and its role in any rollout. */
export interface ZoneVersion
  extends Pick<ZoneEntry, 'id' | 'version' | 'mark' | 'sizeBytes' | 'requires'> {
  serial: number;
  rollout?: RolloutRole;
  /** It has the zone's signatures. */
  isSigned?: true;
  /** The body that the node already has, if it may be sent a delta against that. */
  base?: ZoneVersion;
}

/** The version that the node should have, as of one entry: now, or at a cursor. Null for none. */
export function desiredVersionOf(
  zone: ZoneEntry | undefined,
  node: NodeEntry,
  cursor?: Pick<Cursor, 'pool' | 'revision'>,
): ZoneEntry | null {
  const isInPool = zone?.pools.includes((cursor ?? node).pool);
  return zone && isInPool && subscribes(node, zone, cursor?.revision) ? zone : null;
}

/** That version, with the node's role in a rollout on top. A trial never changes the number. */
export function desiredBodyOf(
  index: LogIndex,
  zoneId: string,
  node: NodeEntry,
  cursor: Pick<Cursor, 'pool' | 'revision'>,
): ZoneVersion | null {
  const zone = desiredVersionOf(index.zoneAt(zoneId, cursor.revision), node, cursor);
  if (!zone) return null;
  const { id, version, mark, requires } = zone;
  const serial = index.serials.serialAt(zone, cursor.revision);
  const rollout = index.rollouts.roleAt(zoneId, node, cursor.revision);
  const trial = rollout && isTrial(rollout) ? index.rollouts.byId(rollout.id) : undefined;
  const sizeBytes = zone.sizeBytes + (trial?.addedBytes ?? 0);
  return { id, version, mark, requires, serial, sizeBytes, rollout };
}

/** Bodies with the same key are the same. */
export function bodyKeyOf({ mark, serial, isSigned, rollout, base }: ZoneVersion): string {
  const content = `${mark} ${serial}${isSigned ? ' signed' : ''}`;
  const key = rollout ? `${content} ${rollout.id} ${rollout.wave}` : content;
  return base ? `${key} from ${bodyKeyOf(base)}` : key;
}
