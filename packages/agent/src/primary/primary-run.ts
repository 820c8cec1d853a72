import { join } from 'node:path';
import { parseEndpoint } from '@tidemark/contracts';
import { encodeMessage, OPCODE, TsigExchange, type TsigKey } from '@tidemark/dns';
import {
  DnsServer,
  newMessageId,
  nowSeconds,
  questionFor,
  responsesTo,
  tsigKey,
} from '@tidemark/dns-transport';
import { type AgentEnd, AgentRun, type Run, type RunOptions } from '../agent-run.ts';
import { stopServersIn } from '../edges/create-edge.ts';
import type { AgentLogger } from '../logger.ts';
import { type Endpoint, formatEndpoint } from '../settings/endpoint.ts';
import type { Settings } from '../settings/settings.ts';
import { prepareStateFolder } from '../state/state-folder.ts';
import type { AgentStatus } from '../state/status-socket.ts';
import { messageOf } from '../system/errors.ts';
import { Publisher } from './publisher.ts';
import { SecondaryDriver } from './secondary-driver.ts';
import { readSecret } from './secrets.ts';
import type { PrimarySettings, SecondarySettings } from './settings.ts';
import { SharedZones } from './shared-zones.ts';
import { type KeyHolder, TransferHandler } from './transfers.ts';

interface Secondary {
  settings: SecondarySettings;
  address: Endpoint;
  publisher: Publisher;
  run: AgentRun;
}

/** A secondary is a node of its own, with its own token and state. */
function nodeSettingsOf(
  settings: Settings,
  { name, address, token_file }: SecondarySettings,
): Settings {
  const state = join(settings.state, 'secondaries', name);
  const token = token_file ? { token: undefined, token_file, join: false } : {};
  return { ...settings, ...token, state, name, dns_address: address };
}

function loggerFor(secondary: string, logger: AgentLogger): AgentLogger {
  return {
    info: (fields, message) => logger.info({ secondary, ...fields }, message),
    warn: (fields, message) => logger.warn({ secondary, ...fields }, message),
  };
}

/** The agent as a hidden primary: one server for transfers, and one run for each secondary. */
export class PrimaryRun implements Run {
  readonly settings: Settings;
  readonly #listen: Endpoint;
  readonly #logger: AgentLogger;
  readonly #secondaries: Secondary[];
  readonly #keys = new Map<string, TsigKey>();
  readonly #sharedZones = new SharedZones();
  #server: DnsServer | undefined;

  constructor(
    settings: Settings,
    primary: PrimarySettings,
    logger: AgentLogger,
    { wasHealthy }: RunOptions = {},
  ) {
    this.settings = settings;
    this.#listen = primary.listen;
    this.#logger = logger;
    this.#secondaries = primary.secondaries.map((secondary) =>
      this.#prepare(secondary, primary.catalog, wasHealthy),
    );
  }

  end(how: 'stopped' | 'detached'): void {
    for (const { run } of this.#secondaries) run.end(how);
  }

  async serve(): Promise<AgentEnd> {
    const holders: KeyHolder[] = [];
    for (const { settings, address, publisher, run } of this.#secondaries) {
      const key = tsigKey(settings.key.name, settings.key.algorithm, await readSecret(settings));
      await prepareStateFolder(run.settings.state);
      await publisher.load();
      this.#keys.set(settings.name, key);
      holders.push({ key, host: address.host, publisher });
    }
    await stopServersIn(this.settings.state);
    const handler = new TransferHandler(holders, this.#logger);
    const server = await DnsServer.listen(
      this.#listen,
      (bytes, peer) => responsesTo(handler, bytes, peer),
      handler.replyTo,
    ).catch((error) => {
      throw new Error(
        `primary.listen: cannot listen on ${formatEndpoint(this.#listen)}: ${messageOf(error)}`,
      );
    });
    this.#server = server;

    const serving = this.#secondaries.map((secondary) => this.#serveSecondary(secondary));
    await Promise.allSettled(serving);
    await server.close();
    // The others go on when one is revoked.
    return (await Promise.all(serving)).find((end) => end !== 'revoked') ?? 'revoked';
  }

  async restoreState(): Promise<void> {
    for (const { run } of this.#secondaries) {
      await prepareStateFolder(run.settings.state);
      await run.restoreState();
    }
  }

  get healthProblem(): string | null {
    const problems = this.#secondaries.flatMap(({ settings, run }) =>
      run.healthProblem ? `${settings.name}: ${run.healthProblem}` : [],
    );
    return problems.join('; ') || null;
  }

  status(): AgentStatus {
    const all = this.#secondaries.map(({ settings, run }) => ({
      name: settings.name,
      ...run.status(),
    }));
    const listOf = (field: 'error' | 'control_plane_error'): string | null =>
      all.flatMap((each) => (each[field] ? `${each.name}: ${each[field]}` : [])).join('; ') || null;
    return {
      serving: all.every(({ serving }) => serving),
      healthy: all.every(({ healthy }) => healthy),
      drained: all.every(({ drained }) => drained),
      pid: process.pid,
      zones: Math.max(...all.map(({ zones }) => zones)),
      pending: Math.max(...all.map(({ pending }) => pending)),
      rejected: all.flatMap(({ name, rejected }) =>
        rejected.map(({ zone, reason }) => ({ zone, reason: `${name}: ${reason}` })),
      ),
      error: listOf('error'),
      control_plane_error: listOf('control_plane_error'),
    };
  }

  #prepare(settings: SecondarySettings, catalogName: string, wasHealthy?: boolean): Secondary {
    const node = nodeSettingsOf(this.settings, settings);
    const publisher = new Publisher(catalogName, node, join(node.state, 'serials.json'));
    const address = parseEndpoint(settings.address) as Endpoint;
    const notify = (zoneName: string): void => this.#notify(settings.name, address, zoneName);
    const run = new AgentRun(node, loggerFor(settings.name, this.#logger), {
      wasHealthy,
      shareZone: this.#sharedZones.share,
      createSecondary: (onSerial) =>
        new SecondaryDriver({
          address,
          publisher,
          notify,
          onSerial,
          timeoutMs: node.command_timeout,
          usesCatalog: settings.uses_catalog,
        }),
    });
    return { settings, address, publisher, run };
  }

  async #serveSecondary({ run, publisher }: Secondary): Promise<AgentEnd> {
    try {
      return await run.serve();
    } catch (error) {
      this.end('detached');
      throw error;
    } finally {
      await publisher
        .save()
        .catch((error) =>
          this.#logger.warn({ reason: messageOf(error) }, 'cannot write the state'),
        );
    }
  }

  /** Its answer proves nothing, so none is awaited. */
  #notify(secondary: string, address: Endpoint, zoneName: string): void {
    const key = this.#keys.get(secondary);
    const questions = [questionFor(zoneName, 'SOA')];
    const message = encodeMessage({
      id: newMessageId(),
      opcode: OPCODE.notify,
      isAuthoritative: true,
      questions,
    });
    if (key) this.#server?.send(new TsigExchange(key).sign(message, nowSeconds()), address);
  }
}
