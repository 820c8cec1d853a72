import type { ServiceName } from '@tidemark/contracts';
import { createLogger, readSettings } from '@tidemark/runtime';
import { runServices } from './services.ts';
import { exitSoon, ignoreOutputErrors, shutdownSignal, untilAborted } from './shutdown.ts';

const DEFAULT_PORTS: Record<ServiceName, number> = {
  config: 7481,
  'poll-gateway': 7482,
  propagation: 7483,
};

export async function serve(name: ServiceName): Promise<void> {
  ignoreOutputErrors();
  const shutdown = shutdownSignal();
  const settings = readSettings(process.env);
  const logger = createLogger(settings.logLevel);
  try {
    const port = settings.port ?? DEFAULT_PORTS[name];
    const running = await runServices([name], { ...settings, port }, logger);
    logger.info({ service: name, url: running.url }, 'listening');
    await untilAborted(shutdown);
    await running.stop();
    logger.info({ service: name }, 'stopped');
  } finally {
    exitSoon();
  }
}
