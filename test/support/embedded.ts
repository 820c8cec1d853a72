// The embedded servers, with what only tests do to them: killing, freezing and starting again.
import { killFamily, signalFamily } from '../../packages/embedded/src/processes/signals.ts';
import type { FindOptions } from '../../packages/embedded/src/programs/find.ts';
import type {
  ServerDefinition,
  ServerName,
} from '../../packages/embedded/src/servers/definition.ts';
import {
  type RunningServer,
  type ServerHooks,
  startServer,
} from '../../packages/embedded/src/servers/server.ts';
import {
  ALL,
  DEFINITIONS,
  type EmbeddedServersOptions,
  findServerPrograms,
  startEmbeddedServers as startServers,
} from '../../packages/embedded/src/servers/start.ts';

export type EmbeddedServers<Name extends ServerName = ServerName> = Record<Name, EmbeddedServer> & {
  stop(): Promise<void>;
};

/** One private server. Its URL stays the same through stop(), kill() and start(). */
export class EmbeddedServer {
  readonly #definition: ServerDefinition;
  readonly #onCrash: ServerHooks['onCrash'];
  #latest: RunningServer;
  #isRunning = false;
  #lastStep: Promise<unknown> = Promise.resolve();

  constructor(
    definition: ServerDefinition,
    first: RunningServer,
    onCrash?: ServerHooks['onCrash'],
  ) {
    this.#definition = definition;
    this.#onCrash = onCrash;
    this.#latest = first;
    this.#watch();
  }

  get url(): string {
    return this.#latest.url;
  }

  /** The process id from the latest start. */
  get pid(): number {
    return this.#latest.run.identity.pid;
  }

  /** Everything it stores. Remove this folder while it is down, and it starts empty. */
  get storeDir(): string {
    return this.#latest.settings.storeDir;
  }

  /** Starts it again on the same port and data, unless it is running. */
  start(signal?: AbortSignal): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#isRunning) return;
      const hooks = { onCrash: this.#onCrash, signal };
      this.#latest = await startServer(this.#definition, this.#latest.settings, hooks);
      this.#watch();
    });
  }

  stop(): Promise<void> {
    return this.#inTurn(() => this.#latest.stop());
  }

  /** Ends it and its children with SIGKILL, as a crash would. */
  kill(): Promise<void> {
    return this.#inTurn(() => this.#latest.stop(killFamily));
  }

  /** Freezes it and its children: connections stay open and nothing answers. */
  pause(): Promise<void> {
    return this.#signal('SIGSTOP');
  }

  resume(): Promise<void> {
    return this.#signal('SIGCONT');
  }

  #signal(signal: NodeJS.Signals): Promise<void> {
    return this.#inTurn(async () => {
      await signalFamily(this.#latest.run.identity, signal);
    });
  }

  /** A stop() during a start() must stop what that start() leaves running. */
  #inTurn(step: () => Promise<void>): Promise<void> {
    const result = this.#lastStep.then(step);
    this.#lastStep = result.catch(() => undefined);
    return result;
  }

  #watch(): void {
    this.#isRunning = true;
    void this.#latest.run.ended.then(() => {
      this.#isRunning = false;
    });
  }
}

/** Starts them as `tidemark up` does. */
export async function startEmbeddedServers<Name extends ServerName = ServerName>(
  options: EmbeddedServersOptions & { only?: readonly Name[] },
): Promise<EmbeddedServers<Name>> {
  const started = await startServers(options);
  const servers: Partial<Record<ServerName, EmbeddedServer>> = {};
  for (const name of ALL) {
    const first = started[name];
    const onCrash = (error: Error): void => options.onCrash?.(error, name);
    if (first) servers[name] = new EmbeddedServer(DEFINITIONS[name], first, onCrash);
  }
  async function stop(): Promise<void> {
    await Promise.all(Object.values(servers).map((server) => server.stop()));
  }
  return { ...servers, stop } as EmbeddedServers<Name>;
}

/** Unpacks whatever the three servers need, without starting them. */
export async function fetchServerPrograms(options: FindOptions = {}): Promise<void> {
  await findServerPrograms(ALL, options);
}
