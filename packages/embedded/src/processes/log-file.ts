import { open, rename, stat } from 'node:fs/promises';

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
  const log = await open(logFile);
  try {
    const position = Math.max(offset, (await log.stat()).size - READ_LOG_BYTES);
    const { buffer, bytesRead } = await log.read(Buffer.alloc(READ_LOG_BYTES), { position });
    return buffer.toString('utf8', 0, bytesRead);
  } finally {
    await log.close();
  }
}
