import { join } from 'node:path';
import type { Check, TrafficReport, WafReport, ZoneBody } from '@tidemark/contracts';
import { probeEndpoint } from '../../settings/endpoint.ts';
import { messageOf } from '../../system/errors.ts';
import type {
  ApplyOutcome,
  Batch,
  CheckAnswer,
  Drift,
  EdgeDriver,
  Refusals,
  Restore,
} from '../driver.ts';
import { requestThrough } from './check-request.ts';
import { LogSocket } from './log-socket.ts';
import { NginxConfig } from './nginx-config.ts';
import { type NginxOptions, NginxServer } from './nginx-server.ts';
import { Origins } from './origins.ts';
import { SiteTable } from './site-table.ts';
import { certificateFor, zoneOfHost } from './sites.ts';
import { SiteTls } from './tls/site-tls.ts';
import { TrafficLog } from './traffic-log.ts';
import { WafEventLog } from './waf/event-log.ts';

/** Proxies each zone's hosts to its origin, behind ModSecurity. One reload serves a whole batch. */
export class NginxDriver implements EdgeDriver {
  readonly supervised: boolean;
  readonly #options: NginxOptions;
  readonly #server: NginxServer;
  readonly #config: NginxConfig;
  readonly #origins: Origins;
  readonly #table: SiteTable;
  readonly #tls: SiteTls;
  readonly #traffic = new TrafficLog();
  readonly #wafEvents = new WafEventLog();
  readonly #trafficSocket = new LogSocket((line) => this.#traffic.add(line));
  readonly #wafSocket = new LogSocket((line) => this.#wafEvents.add(line));
  #hasLoadedTable = false;

  constructor(options: NginxOptions) {
    const { settings } = options;
    this.supervised = settings.system === undefined;
    this.#options = options;
    this.#server = new NginxServer(options);
    this.#config = new NginxConfig(options, this.#server);
    this.#origins = new Origins(settings, this.#config.originCaPath !== null);
    const tablePath = join(this.#config.folder, 'sites.json');
    this.#table = new SiteTable(tablePath, this.#origins, settings.max_body_mb);
    this.#tls = new SiteTls(options, this.#config.folder, this.#table.sites);
  }

  get error(): string | null {
    return this.#config.error;
  }

  async rescan(signal: AbortSignal): Promise<string[]> {
    await this.#config.rescan(signal);
    await this.#config.readOperatorFiles();
    await this.#tls.rescan();
    await this.#server.adopt();
    if (!this.#hasLoadedTable) await this.#table.load();
    this.#hasLoadedTable = true;
    if (await this.#config.findFault(signal)) this.#config.needsReload = true;
    return [...this.#table.sites.keys()];
  }

  async check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    const keyless = await this.#tls.obtainKeys(zones, signal);
    return new Map([...keyless, ...(await this.#table.check(zones, signal))]);
  }

  async backUp(names: string[]): Promise<Restore> {
    return this.#table.backUp(names);
  }

  async apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    const config = this.#config;
    const zones = [...batch.values()].filter((zone) => zone !== null);
    const keyless = await this.#tls.obtainKeys(zones, signal);
    const servable = new Map([...batch].filter(([name]) => !keyless.has(name)));
    const invalid = await this.#table.update(servable, signal);
    // Even a change that needs no reload is confirmed only if nginx answers the probe.
    config.needsReload ||= !(await config.isRunning());
    try {
      if (this.#table.changed || config.needsReload || config.hasOperatorEdit)
        await this.#load(signal);
    } catch (error) {
      return { kind: 'failed', reason: messageOf(error), serving: await config.isServedAnyway() };
    }
    const unseen = await this.#tls.verify([...servable.keys()], signal);
    // A removed zone's key is gone before the node confirms. Others wait for the next drift check.
    if (zones.length < batch.size && unseen.size === 0) await this.#tls.removeUnusedKeys();
    return { kind: 'applied', refused: new Map([...unseen, ...keyless, ...invalid]) };
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    const config = this.#config;
    await config.readOperatorFiles();
    const fault = await config.findFault(signal);
    if (fault) {
      // nginx may have loaded an edit, even if the file is put right before the repair.
      config.needsReload = true;
      return { reason: fault, zones: 'all' };
    }
    if (config.needsReload) return null;
    await this.#tls.removeUnusedKeys();
    const unseen = await this.#tls.detectDrift(signal);
    if (unseen) return unseen;
    this.#table.followOrigins();
    if (!this.#table.changed && !config.hasOperatorEdit) return null;
    const outcome = await this.apply(new Map(), signal);
    return outcome.kind === 'failed' ? { reason: outcome.reason, zones: 'all' } : null;
  }

  async stop(): Promise<void> {
    this.detach();
    await this.#server.stop();
  }

  detach(): void {
    this.#origins.cancelLookups();
    this.#server.detach();
    this.#trafficSocket.close();
    this.#wafSocket.close();
  }

  async request(zone: ZoneBody, check: Check, signal: AbortSignal): Promise<CheckAnswer | null> {
    const { sites } = this.#table;
    const site = sites.get(zone.name);
    if (!site || zoneOfHost(sites, check.host) !== zone.name) return null;
    const { listen, listen_tls } = this.#options.settings;
    // Over HTTP it might get only the edge's redirect, which says nothing of the origin.
    const isSecure = listen_tls !== undefined && certificateFor(site, check.host) !== undefined;
    return requestThrough(
      { ...probeEndpoint(isSecure ? listen_tls : listen), isSecure },
      check,
      signal,
    );
  }

  takeTraffic(): TrafficReport['rollouts'] {
    return this.#traffic.take();
  }

  takeWafEvents(): WafReport['events'] {
    return this.#wafEvents.take();
  }

  async #load(signal: AbortSignal): Promise<void> {
    const table = this.#table;
    table.changed = false;
    const isCounting = [...table.sites.values()].some((site) => site?.trafficLabel);
    const logs = {
      wafLog: await this.#wafSocket.listen(),
      trafficLog: isCounting ? await this.#trafficSocket.listen() : undefined,
    };
    await this.#config.load(table.sites, logs, () => table.save(), signal);
  }
}
