import { createReadStream } from 'node:fs';
import { rename, stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';

const ROTATE_LOG_BYTES = 16 * 1024 * 1024;
const READ_LOG_BYTES = 256 * 1024;

/** Returns the offset at which the next run's lines begin. */
export async function rotateLog(logFile: string): Promise<number> {
  const size = (await stat(logFile).catch(() => undefined))?.size ?? 0;
  if (size < ROTATE_LOG_BYTES) return size;
  await rename(logFile, `${logFile}.old`);
  return 0;
}

/** What was logged after the offset, or the end of that when it is long. */
export async function readLogFrom(logFile: string, offset: number): Promise<string> {
  const start = Math.max(offset, (await stat(logFile)).size - READ_LOG_BYTES);
  return text(createReadStream(logFile, { start, end: start + READ_LOG_BYTES }));
}
