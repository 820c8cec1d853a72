import type { ServiceName } from '@tidemark/contracts';
import { listen } from '@tidemark/http';
import {
  createMetrics,
  type Logger,
  type Service,
  type ServiceContext,
  type Settings,
  settingsWarnings,
} from '@tidemark/runtime';
import { CommandError } from '../exit.ts';
import { untilAborted } from './shutdown.ts';

const STORE_CLOSE_LIMIT_MS = 1000;

const STARTERS: Record<ServiceName, (context: ServiceContext) => Promise<Service>> = {
  config: async (context) => (await import('@tidemark/config')).startConfig(context),
  'poll-gateway': async (context) =>
    (await import('@tidemark/poll-gateway')).startPollGateway(context),
  propagation: async (context) => (await import('@tidemark/propagation')).startPropagation(context),
};

export interface RunningServices {
  url: string;
  isReady(): boolean;
  stop(): Promise<void>;
}

export function listenError(error: unknown, host: string, port: number): CommandError {
  const { code, message } = error as NodeJS.ErrnoException;
  const cause = code === 'EADDRINUSE' ? 'another program is using it' : message;
  return new CommandError(`Cannot listen on port ${port} of ${host}: ${cause}.`);
}

export async function runServices(
  names: ServiceName[],
  settings: Settings & { port: number },
  logger: Logger,
): Promise<RunningServices> {
  const { host, port } = settings;
  for (const warning of settingsWarnings(settings)) logger.warn(warning);
  const metrics = createMetrics();
  const services: Service[] = [];

  // A store that has stalled must not hold up the exit: every request has been answered by now.
  async function closeServices(): Promise<void> {
    const closed = Promise.all(services.map((service) => service.close()));
    await Promise.race([closed, untilAborted(AbortSignal.timeout(STORE_CLOSE_LIMIT_MS))]);
  }

  try {
    for (const name of names) {
      const context = { settings, metrics, logger: logger.child({ service: name }) };
      services.push(await STARTERS[name](context));
    }
    const listener = await listen(services, { host, port, metrics }).catch((error: unknown) => {
      throw listenError(error, host, port);
    });
    return {
      url: listener.url,
      isReady: () => services.every((service) => service.isReady()),
      stop: () => listener.close().then(closeServices),
    };
  } catch (error) {
    await closeServices();
    throw error;
  }
}
