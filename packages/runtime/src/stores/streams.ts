import {
  type JetStreamManager,
  type NatsConnection,
  NatsError,
  StorageType,
  type StreamConfig,
  type StreamInfo,
} from 'nats';

export const JETSTREAM_TIMEOUT_MS = 3000;
const STREAM_NOT_FOUND = 10_059;

export function manageStreams(connection: NatsConnection): Promise<JetStreamManager> {
  return connection.jetstreamManager({ timeout: JETSTREAM_TIMEOUT_MS, checkAPI: false });
}

/** Creates the stream if it is missing. The limits of one that exists are the operator's. */
export async function ensureStream(
  manager: JetStreamManager,
  config: Partial<StreamConfig> & Pick<StreamConfig, 'name' | 'num_replicas'>,
): Promise<StreamInfo> {
  try {
    const info = await manager.streams.info(config.name);
    if (info.config.num_replicas >= config.num_replicas) return info;
    return await manager.streams.update(config.name, { num_replicas: config.num_replicas });
  } catch (error) {
    if (!(error instanceof NatsError) || error.api_error?.err_code !== STREAM_NOT_FOUND)
      throw error;
    return manager.streams.add({ storage: StorageType.File, ...config });
  }
}
