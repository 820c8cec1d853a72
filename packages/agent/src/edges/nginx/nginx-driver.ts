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
import type { OperatorFile } from '../operator-file.ts';
import { requestThrough } from './check-request.ts';
import { LogSocket } from './log-socket.ts';
import type { NginxConfig } from './nginx-config.ts';
import type { NginxOptions } from './nginx-server.ts';
import { Origins } from './origins.ts';
import { ReverseProxy } from './reverse-proxy.ts';
import { SiteTable } from './site-table.ts';
import { certificateFor, zoneOfHost } from './sites.ts';
import { SiteTls } from './tls/site-tls.ts';
import { TrafficLog } from './traffic-log.ts';
import { Inspector, refusesAttack } from './waf/inspector.ts';

const LOST_ORIGINS_WAIT_MS = 500;
const WAF_IS_OPEN = 'nginx does not have a test attack refused by the WAF';

/** Proxies each zone's hosts to its origin, behind the WAF. One reload serves a whole batch. */
export class NginxDriver implements EdgeDriver {
  readonly supervised: boolean;
  readonly #options: NginxOptions;
  readonly #proxy: ReverseProxy;
  readonly #inspector: Inspector;
  readonly #origins: Origins;
  readonly #table: SiteTable;
  readonly #tls: SiteTls;
  readonly #traffic = new TrafficLog();
  readonly #trafficSocket = new LogSocket((line) => this.#traffic.add(line));
  #hasLoadedTable = false;

  constructor(options: NginxOptions, inspectorFolder: string) {
    const { settings } = options;
    this.supervised = settings.system === undefined;
    this.#options = options;
    this.#proxy = new ReverseProxy(options);
    this.#inspector = new Inspector(options, inspectorFolder, this.#proxy.folder);
    const { folder, authorities } = this.#proxy;
    this.#origins = new Origins(settings, authorities !== null);
    this.#table = new SiteTable(join(folder, 'sites.json'), this.#origins, settings.max_body_mb);
    this.#tls = new SiteTls(options, folder, this.#table.sites);
  }

  get error(): string | null {
    const errors = [...this.#operatorFiles.map(({ error }) => error), this.#proxy.bypass];
    return errors.filter(Boolean).join('; ') || null;
  }

  async rescan(signal: AbortSignal): Promise<string[]> {
    await this.#proxy.rescan(signal);
    await this.#inspector.rescan(signal);
    await this.#tls.rescan();
    if (!this.#hasLoadedTable) await this.#table.load();
    this.#hasLoadedTable = true;
    return [...this.#table.sites.keys()];
  }

  async check(zones: ZoneBody[], signal: AbortSignal, hurry: AbortSignal): Promise<Refusals> {
    await this.#table.lookUpOrigins(zones, signal, hurry);
    const invalid = this.#table.check(zones);
    const valid = zones.filter(({ name }) => !invalid.has(name));
    return new Map([...invalid, ...(await this.#tls.check(valid, signal))]);
  }

  async backUp(names: string[]): Promise<Restore> {
    return this.#table.backUp(names);
  }

  async apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    const zones = [...batch.values()].filter((zone) => zone !== null);
    const keyless = await this.#tls.obtainKeys(zones, signal);
    const servable = new Map([...batch].filter(([name]) => !keyless.has(name)));
    const invalid = await this.#update(servable, signal);
    // Even a change that needs no reload is confirmed only if nginx answers the probe.
    for (const config of this.#configs) config.needsReload ||= !(await config.isRunning());
    try {
      if (this.#hasSomethingToLoad) await this.#load(signal);
    } catch (error) {
      return { kind: 'failed', reason: messageOf(error), serving: await this.#isServedAnyway() };
    }
    const unseen = await this.#tls.verify([...servable.keys()], signal);
    // A removed zone's key is gone before the node confirms. Others wait for the next drift check.
    if (zones.length < batch.size && unseen.size === 0) await this.#tls.removeUnusedKeys();
    return { kind: 'applied', refused: new Map([...unseen, ...keyless, ...invalid]) };
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    await Promise.all(this.#operatorFiles.map((file) => file.read()));
    const fault = await this.#findFault(signal);
    if (fault) return { reason: fault, zones: 'all' };
    if (this.#configs.some((config) => config.needsReload)) return null;
    await this.#tls.removeUnusedKeys();
    const unseen = await this.#tls.detectDrift(signal);
    if (unseen) return unseen;
    this.#table.followOrigins();
    if (!this.#hasSomethingToLoad) return null;
    const outcome = await this.apply(new Map(), signal);
    return outcome.kind === 'failed' ? { reason: outcome.reason, zones: 'all' } : null;
  }

  /** A system's nginx goes on serving, so the WAF stays for as long as it has sites. */
  async stop(): Promise<void> {
    this.detach();
    await this.#proxy.server.supervisor?.stop();
    if (this.supervised || this.#table.sites.size === 0)
      await this.#inspector.server.supervisor?.stop();
  }

  detach(): void {
    this.#origins.cancelLookups();
    this.#proxy.server.supervisor?.detach();
    this.#inspector.detach();
    this.#trafficSocket.close();
  }

  async request(zone: ZoneBody, check: Check, signal: AbortSignal): Promise<CheckAnswer | null> {
    const { sites } = this.#table;
    if (check.type || zoneOfHost(sites, check.host) !== zone.name) return null;
    const site = sites.get(zone.name);
    const { listen, listen_tls } = this.#options.settings;
    // Over HTTP it might get only the edge's redirect, which says nothing of the origin.
    const isSecure = Boolean(listen_tls && site && certificateFor(site, check.host));
    const nginx = probeEndpoint(isSecure && listen_tls ? listen_tls : listen);
    return requestThrough({ ...nginx, isSecure }, check, signal);
  }

  takeTraffic(): TrafficReport['rollouts'] {
    return this.#traffic.take();
  }

  takeWafEvents(): WafReport['events'] {
    return this.#inspector.events.take();
  }

  get #operatorFiles(): OperatorFile[] {
    return [this.#inspector.rules, ...this.#proxy.includes];
  }

  get #configs(): NginxConfig[] {
    return [this.#proxy.config, this.#inspector.config];
  }

  get #hasSomethingToLoad(): boolean {
    const hasEdit = this.#operatorFiles.some((file) => file.hasEdit);
    return this.#table.changed || hasEdit || this.#configs.some((config) => config.needsReload);
  }

  /** A zone that was served before has had no check, and its saved addresses may be lost. */
  async #update(batch: Batch, signal: AbortSignal): Promise<Refusals> {
    const refused = this.#table.update(batch);
    const unresolved = new Map([...batch].filter(([name]) => refused.has(name)));
    const zones = [...unresolved.values()].filter((zone) => zone !== null);
    await this.#table.lookUpOrigins(zones, signal, AbortSignal.timeout(LOST_ORIGINS_WAIT_MS));
    return this.#table.update(unresolved);
  }

  async #findFault(signal: AbortSignal): Promise<string | null> {
    for (const config of this.#configs) {
      const fault = await config.findFault(signal);
      if (!fault) continue;
      // nginx may have loaded an edit, even if the file is put right before the repair.
      config.needsReload = true;
      return fault;
    }
    if (await refusesAttack(this.#proxy.server)) return null;
    this.#inspector.config.needsReload = true;
    return WAF_IS_OPEN;
  }

  async #isServedAnyway(): Promise<boolean> {
    for (const config of this.#configs) if (!(await config.isServedAnyway())) return false;
    return refusesAttack(this.#proxy.server);
  }

  async #load(signal: AbortSignal): Promise<void> {
    const table = this.#table;
    const { sites } = table;
    table.changed = false;
    const load = {
      sites,
      inspectorPort: this.#inspector.port,
      trafficLog: await this.#trafficSocket.listen(),
      loadInspector: () => this.#inspector.load(sites, signal),
      beforeLoad: () => table.save(),
    };
    await this.#proxy.load(load, signal);
    if (!(await refusesAttack(this.#proxy.server))) throw new Error(WAF_IS_OPEN);
  }
}
