import {
  ErrorCode,
  type JetStreamManager,
  type NatsConnection,
  NatsError,
  StorageType,
  type StreamConfig,
  type StreamInfo,
} from 'nats';
import type { Logger } from '../logger.ts';

export const JETSTREAM_TIMEOUT_MS = 3000;
const STREAM_NOT_FOUND = 10_059;
// Past the server's store, past the account's, and past the account's limit for one stream.
const NO_ROOM = [10_047, 10_002, 10_122];
const MIB = 1024 * 1024;
// Room for the largest message.
const SMALLEST_STREAM_BYTES = MIB;
const SPARE_SHARE = 1 / 8;

export type StreamDefinition = Partial<StreamConfig> &
  Pick<StreamConfig, 'name' | 'num_replicas' | 'max_bytes'>;

export function manageStreams(connection: NatsConnection): Promise<JetStreamManager> {
  return connection.jetstreamManager({ timeout: JETSTREAM_TIMEOUT_MS, checkAPI: false });
}

/** Creates the stream if it is missing. The limits of one that exists are the operator's. */
export async function ensureStream(
  manager: JetStreamManager,
  config: StreamDefinition,
  logger: Logger,
): Promise<StreamInfo> {
  try {
    const info = await manager.streams.info(config.name);
    if (info.config.num_replicas >= config.num_replicas) return info;
    return await manager.streams.update(config.name, { num_replicas: config.num_replicas });
  } catch (error) {
    if (!(error instanceof NatsError)) throw error;
    if (error.api_error?.err_code === STREAM_NOT_FOUND) return createToFit(manager, config, logger);
    // The client's whole message for this is "503".
    if (error.code === ErrorCode.NoResponders && !error.api_error)
      throw new Error('JetStream is not running on this NATS server', { cause: error });
    throw error;
  }
}

function isOutOfRoom(error: unknown): boolean {
  const refusal = error instanceof NatsError ? error.api_error : undefined;
  if (!refusal) return false;
  // A cluster has one code for every reason that it cannot place a stream.
  return (
    NO_ROOM.includes(refusal.err_code ?? 0) || /insufficient storage/.test(refusal.description)
  );
}

/**
 * JetStream reserves a stream's whole size at once, and does not tell a client how much room the
 * server has. So the size is halved until it is accepted.
 */
async function createToFit(
  manager: JetStreamManager,
  config: StreamDefinition,
  logger: Logger,
): Promise<StreamInfo> {
  const { name, max_bytes: wantedBytes } = config;
  let refusal: unknown;
  for (let bytes = wantedBytes; bytes >= SMALLEST_STREAM_BYTES; bytes /= 2) {
    try {
      // Asks for more and gives it back, so that the first stream leaves room for the second.
      const withSpare = bytes * (1 + SPARE_SHARE);
      await manager.streams.add({ storage: StorageType.File, ...config, max_bytes: withSpare });
    } catch (error) {
      if (!isOutOfRoom(error)) throw error;
      refusal = error;
      continue;
    }
    if (bytes < wantedBytes) {
      logger.warn(
        `JetStream is short of room, so the stream ${name} keeps ${bytes / MIB} MiB of messages ` +
          `and not ${wantedBytes / MIB} MiB.`,
      );
    }
    return manager.streams.update(name, { max_bytes: bytes });
  }
  throw new Error(
    `JetStream has no room for the stream ${name}. Tidemark needs 32 MiB for each replica: ` +
      "free some of the NATS server's disk, or raise its max_file_store or the account's limit",
    { cause: refusal },
  );
}
