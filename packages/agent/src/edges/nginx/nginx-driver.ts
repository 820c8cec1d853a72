import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Check, TrafficReport, ZoneBody } from '@tidemark/contracts';
import { probeEndpoint } from '../../settings/endpoint.ts';
import { messageOf } from '../../system/errors.ts';
import { prepareFolder } from '../../system/files.ts';
import type {
  ApplyOutcome,
  Batch,
  CheckAnswer,
  Drift,
  EdgeDriver,
  Refusals,
  Restore,
} from '../driver.ts';
import { ZoneFiles } from '../zone-files.ts';
import { requestThrough } from './check-request.ts';
import { type NginxOptions, NginxServer } from './nginx-server.ts';
import { Origins } from './origins.ts';
import { type RenderOptions, renderProbe, renderSites } from './render.ts';
import { SiteTable } from './site-table.ts';
import { zoneOfHost } from './sites.ts';
import {
  linkRules,
  MAIN_FILE,
  renderMainConfig,
  renderWafRules,
  SITES_FILE,
  WAF_FILE,
} from './support-files.ts';
import { TrafficLog } from './traffic-log.ts';

const SYSTEM_CA_FILE = '/etc/ssl/certs/ca-certificates.crt';

/** Proxies each zone's hosts to its origin, behind ModSecurity. One reload serves a whole batch. */
export class NginxDriver implements EdgeDriver {
  readonly supervised: boolean;
  readonly #options: NginxOptions;
  readonly #rendering: RenderOptions;
  readonly #server: NginxServer;
  readonly #origins: Origins;
  readonly #table: SiteTable;
  readonly #files: ZoneFiles;
  readonly #traffic = new TrafficLog();
  #hasLoadedTable = false;
  /** What the workers were last seen to have loaded. */
  #running: { text: string; generation: string } | null = null;
  #needsReload = true;

  constructor(options: NginxOptions) {
    const { settings, folder } = options;
    const { system } = settings;
    const originCaPath =
      settings.origin_ca_file ?? (existsSync(SYSTEM_CA_FILE) ? SYSTEM_CA_FILE : null);
    const wafRulesPath = system ? join(system.config_dir, WAF_FILE) : `./${WAF_FILE}`;
    this.supervised = system === undefined;
    this.#options = options;
    this.#rendering = { settings, wafRulesPath, originCaPath };
    this.#server = new NginxServer(options);
    this.#origins = new Origins(settings, originCaPath !== null);
    this.#files = new ZoneFiles(system?.config_dir ?? folder, join(folder, 'staging'));
    this.#table = new SiteTable(join(this.#files.folder, 'sites.json'), this.#origins);
  }

  async rescan(signal: AbortSignal): Promise<string[]> {
    await prepareFolder(this.#options.folder);
    await this.#files.rescan(() => null, [], signal);
    if (!this.#hasLoadedTable) await this.#table.load();
    this.#hasLoadedTable = true;
    if (this.#running && (await this.#server.probe()) === null) await this.#server.stop();
    // A healthy nginx is not reloaded, so that restarting another server does not wait for it.
    if (await this.#findFault(signal)) this.#needsReload = true;
    return [...this.#table.sites.keys()];
  }

  check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    return this.#table.check(zones, signal);
  }

  async backUp(names: string[]): Promise<Restore> {
    return this.#table.backUp(names);
  }

  async apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    const refused = await this.#table.update(batch, signal);
    // Even a change that needs no reload is confirmed only if nginx answers the probe.
    this.#needsReload ||= (await this.#server.probe()) !== this.#running?.generation;
    if (!this.#table.changed && !this.#needsReload) return { kind: 'applied', refused };
    const { sites } = this.#table;
    const isCounting = [...sites.values()].some((site) => site?.trafficLabel);
    const trafficPort = isCounting ? await this.#traffic.listen() : undefined;
    const text = renderSites(sites, { ...this.#rendering, trafficPort });
    try {
      await this.#serve(text, signal);
      return { kind: 'applied', refused };
    } catch (error) {
      const running = this.#running;
      const serving = text === running?.text && (await this.#server.probe()) === running.generation;
      return { kind: 'failed', reason: messageOf(error), serving };
    }
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    const fault = await this.#findFault(signal);
    if (fault) {
      // nginx may have loaded an edit, even if the file is put right before the repair.
      this.#needsReload = true;
      return { reason: fault, zones: 'all' };
    }
    if (this.#needsReload) return null;
    this.#table.followOrigins();
    if (!this.#table.changed) return null;
    const outcome = await this.apply(new Map(), signal);
    return outcome.kind === 'failed' ? { reason: outcome.reason, zones: 'all' } : null;
  }

  async stop(): Promise<void> {
    this.#origins.cancelLookups();
    await this.#server.stop();
    this.#traffic.close();
  }

  async request(zone: ZoneBody, check: Check, signal: AbortSignal): Promise<CheckAnswer | null> {
    const { sites } = this.#table;
    if (!sites.get(zone.name) || zoneOfHost(sites, check.host) !== zone.name) return null;
    return requestThrough(probeEndpoint(this.#options.settings.listen), check, signal);
  }

  takeTraffic(): TrafficReport['rollouts'] {
    return this.#traffic.take();
  }

  async #findFault(signal: AbortSignal): Promise<string | null> {
    if (!this.#running) return 'nginx has not been started';
    const generation = await this.#server.probe();
    if (generation === null) return 'nginx does not answer';
    if (generation !== this.#running.generation) return 'nginx serves another configuration';
    const edited = await this.#files.detectDrift(signal);
    return edited ? "nginx's configuration was edited or deleted" : null;
  }

  async #serve(text: string, signal: AbortSignal): Promise<void> {
    this.#table.changed = false;
    if (text === this.#running?.text && !this.#needsReload) return;
    this.#needsReload = true;
    const generation = randomUUID();
    await this.#writeFiles(text + renderProbe(generation, this.#options.settings));
    await this.#server.test(signal);
    await this.#table.save();
    await this.#files.sync();
    await this.#server.load(generation, signal);
    this.#running = { text, generation };
    this.#needsReload = false;
  }

  async #writeFiles(sitesText: string): Promise<void> {
    const { settings, programs } = this.#options;
    const crs = programs['modsecurity-crs'].path;
    await linkRules(this.#files.folder, { crs, 'operator.rules': settings.rules_file });
    await this.#files.write(WAF_FILE, WAF_FILE, renderWafRules(settings));
    await this.#files.write(SITES_FILE, SITES_FILE, sitesText);
    if (this.supervised) {
      const main = await renderMainConfig(settings, programs['modsecurity-module'].path);
      await this.#files.write(MAIN_FILE, MAIN_FILE, main);
    }
  }
}
