import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { LogIndex, Position, ZoneEntry } from '@tidemark/core';
import { REDIS_KEYS } from '@tidemark/runtime';
import type { Redis } from 'ioredis';
import { Ledger } from './ledger.ts';
import type { NodeNote } from './node-notes.ts';
import type { StreamPlace } from './status-stream.ts';
import { newZoneNote, type Row, type ZoneNote } from './zone-notes.ts';

const FORMAT = 1;

type StoredZoneNote = Pick<ZoneNote, 'stage' | 'version' | 'revision'> & { rows: [string, Row][] };

/** A ledger as it was at a place in the stream. The events after that place bring it up to date. */
export interface Checkpoint {
  format: number;
  stream: StreamPlace;
  position: Position;
  epoch: string | null;
  nodes: [string, NodeNote][];
  zones: [string, StoredZoneNote][];
  /** The entry itself only for a deleted zone, which the index may have dropped. */
  unpropagated: [zone: string | ZoneEntry, announcedVersion: number][];
}

export async function saveCheckpoint(
  redis: Redis,
  ledger: Ledger,
  stream: StreamPlace,
): Promise<void> {
  const checkpoint: Checkpoint = {
    format: FORMAT,
    stream,
    position: ledger.position,
    epoch: ledger.epoch,
    nodes: [...ledger.nodes],
    zones: [...ledger.zones].map(([zoneId, { stage, version, revision, rows }]) => [
      zoneId,
      { stage, version, revision, rows: [...rows] },
    ]),
    unpropagated: [...ledger.unpropagated.values()].map(({ zone, announcedVersion }) => [
      zone.deleted ? zone : zone.id,
      announcedVersion,
    ]),
  };
  const packed = await promisify(gzip)(JSON.stringify(checkpoint), { level: 1 });
  await redis.set(REDIS_KEYS.publisherCheckpoint, packed);
}

/** Null when there is none that this release can read; subscribers are then told to resync. */
export async function loadCheckpoint(redis: Redis): Promise<Checkpoint | null> {
  const packed = await redis.getBuffer(REDIS_KEYS.publisherCheckpoint);
  const text = packed && (await promisify(gunzip)(packed).catch(() => null));
  const checkpoint: Checkpoint | null = text && JSON.parse(String(text));
  return checkpoint?.format === FORMAT ? checkpoint : null;
}

/** Null when the checkpoint belongs to a history that the index does not have. */
export function restoreLedger(checkpoint: Checkpoint, index: LogIndex): Ledger | null {
  const ledger = new Ledger(checkpoint.position, checkpoint.epoch);
  if (!ledger.canFollow(index)) return null;

  for (const [nodeId, note] of checkpoint.nodes) ledger.nodes.set(nodeId, note);
  for (const [zoneId, { stage, version, revision, rows }] of checkpoint.zones) {
    ledger.zones.set(zoneId, { ...newZoneNote(stage, version, revision), rows: new Map(rows) });
    if (stage !== 'closed') ledger.zonesToReview.add(zoneId);
  }
  for (const [stored, announcedVersion] of checkpoint.unpropagated) {
    const zone = typeof stored === 'string' ? index.latestZone(stored) : stored;
    if (zone) ledger.unpropagated.watch(zone, announcedVersion);
  }
  ledger.takeIn(index);
  return ledger;
}
