import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { REDIS_KEYS } from '@tidemark/runtime';
import type { Redis } from 'ioredis';
import type { StreamPosition } from './status-stream.ts';
import type { SavedState } from './status-tracker.ts';

const FORMAT = 2;

/** The published state at one position in the stream. Replaying the later events brings it up to date. */
export interface Checkpoint extends SavedState {
  format: number;
  stream: StreamPosition;
}

export async function saveCheckpoint(
  redis: Redis,
  state: SavedState,
  stream: StreamPosition,
): Promise<void> {
  const checkpoint: Checkpoint = { format: FORMAT, stream, ...state };
  const packed = await promisify(gzip)(JSON.stringify(checkpoint), { level: 1 });
  await redis.set(REDIS_KEYS.publisherCheckpoint, packed);
}

/** Null when there is none that this release can read; subscribers then get a `resync`. */
export async function loadCheckpoint(redis: Redis): Promise<Checkpoint | null> {
  const packed = await redis.getBuffer(REDIS_KEYS.publisherCheckpoint);
  const text = packed && (await promisify(gunzip)(packed).catch(() => null));
  const checkpoint: Checkpoint | null = text && JSON.parse(String(text));
  return checkpoint?.format === FORMAT ? checkpoint : null;
}
