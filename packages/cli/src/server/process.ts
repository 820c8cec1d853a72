import { once } from 'node:events';
import type { ServiceName } from '@tidemark/contracts';
import {
  createMetrics,
  type Logger,
  listen,
  type Service,
  type ServiceContext,
  type Settings,
} from '@tidemark/runtime';
import { CommandError } from '../exit.ts';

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

/** Aborts on Ctrl-C, SIGTERM or a closed terminal. Further signals do not cut the shutdown short. */
export function shutdownSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort());
  return controller.signal;
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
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

/** Connection attempts to a store that is away would otherwise keep the process alive. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), 100).unref();
}
