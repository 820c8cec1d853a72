import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { prepareFolder, sha256 } from '../../system/files.ts';
import { OperatorFile } from '../operator-file.ts';
import { ZoneFiles } from '../zone-files.ts';
import { groupHosts } from './host-groups.ts';
import type { NginxOptions, NginxServer } from './nginx-server.ts';
import { renderSites } from './render.ts';
import { probeServer, type RenderOptions } from './server-blocks.ts';
import { routeHosts, type Sites } from './sites.ts';
import {
  INCLUDE_COPY,
  linkRules,
  MAIN_FILE,
  renderMainConfig,
  SITES_FILE,
  WAF_FILE,
} from './support-files.ts';
import { renderExclusions } from './waf/exclusions.ts';
import { OPERATOR_RULES_FILE, renderWafRules } from './waf/rules.ts';
import { renderUnicodeMap, UNICODE_MAP_FILE } from './waf/unicode-map.ts';

const SYSTEM_CA_FILE = '/etc/ssl/certs/ca-certificates.crt';

type Logs = Pick<RenderOptions, 'wafLog' | 'trafficLog'>;
/** By file name. */
type Texts = Record<string, string>;

/** nginx's files, and what its workers were last seen to have loaded of them. */
export class NginxConfig {
  readonly originCaPath: string | null;
  /** The next `load` must reload nginx even if the files stay the same. */
  needsReload = true;
  readonly #options: NginxOptions;
  readonly #server: NginxServer;
  readonly #files: ZoneFiles;
  readonly #rules: OperatorFile;
  readonly #include: OperatorFile;
  readonly #unicodeMap = renderUnicodeMap();
  #running: { digest: string; generation: string } | null = null;
  #lastTriedDigest: string | null = null;

  constructor(options: NginxOptions, server: NginxServer) {
    const { settings, folder } = options;
    this.originCaPath =
      settings.origin_ca_file ?? (existsSync(SYSTEM_CA_FILE) ? SYSTEM_CA_FILE : null);
    this.#options = options;
    this.#server = server;
    this.#files = new ZoneFiles(
      settings.system?.config_dir ?? folder,
      join(folder, 'staging'),
      0o600,
    );
    this.#rules = new OperatorFile('nginx.rules_file', settings.rules_file, folder);
    this.#include = new OperatorFile('nginx.include_file', settings.include_file, folder);
  }

  get folder(): string {
    return this.#files.folder;
  }

  get hasOperatorEdit(): boolean {
    return this.#rules.hasEdit || this.#include.hasEdit;
  }

  get error(): string | null {
    return [this.#rules.error, this.#include.error].filter(Boolean).join('; ') || null;
  }

  async rescan(signal: AbortSignal): Promise<void> {
    await prepareFolder(this.#options.folder);
    await this.#files.rescan(() => null, [], signal);
  }

  async readOperatorFiles(): Promise<void> {
    await Promise.all([this.#rules.read(), this.#include.read()]);
  }

  /** Whether nginx answers with the configuration that it was last given. */
  async isRunning(): Promise<boolean> {
    return (await this.#server.probe()) === this.#running?.generation;
  }

  /** After a failed `load`: whether nginx serves those very files all the same. */
  async isServedAnyway(): Promise<boolean> {
    return this.#lastTriedDigest === this.#running?.digest && this.isRunning();
  }

  async findFault(signal: AbortSignal): Promise<string | null> {
    if (!this.#running) return 'nginx has not been started';
    const generation = await this.#server.probe();
    if (generation === null) return 'nginx does not answer';
    if (generation !== this.#running.generation) return 'nginx serves another configuration';
    const edited = await this.#files.detectDrift(signal);
    return edited ? "nginx's configuration was edited or deleted" : null;
  }

  /** Returns once nginx serves the sites. `beforeLoad` runs when the files have passed nginx's test. */
  async load(
    sites: Sites,
    logs: Logs,
    beforeLoad: () => Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    this.#lastTriedDigest = null;
    await this.#rules.use((rules) =>
      this.#include.use(async (include) => {
        const texts = await this.#render(sites, logs, { rules, include });
        const digest = sha256(Object.values(texts).join('\0'));
        this.#lastTriedDigest = digest;
        if (digest === this.#running?.digest && !this.needsReload) return;

        this.needsReload = true;
        const generation = randomUUID();
        texts[SITES_FILE] += probeServer(generation, this.#options.settings);
        await this.#write(texts);
        await this.#server.test(signal);
        await beforeLoad();
        await this.#files.sync();
        await this.#server.load(generation, signal);
        this.#running = { digest, generation };
        this.needsReload = false;
      }),
    );
  }

  async #render(
    sites: Sites,
    logs: Logs,
    operator: { rules: string; include: string },
  ): Promise<Texts> {
    const { settings, programs } = this.#options;
    const pathOf = (file: string): string =>
      settings.system ? join(this.folder, file) : `./${file}`;
    const routing = routeHosts(sites);
    const groups = groupHosts(routing.served);
    const options = { settings, pathOf, originCaPath: this.originCaPath, ...logs };
    const texts: Texts = {
      [UNICODE_MAP_FILE]: this.#unicodeMap,
      [OPERATOR_RULES_FILE]: `${operator.rules}\n`,
      [INCLUDE_COPY]: operator.include,
      [WAF_FILE]: renderWafRules(settings.max_body_mb),
      [SITES_FILE]: renderSites(routing, groups, { ...options, includeText: operator.include }),
    };
    for (const group of groups) {
      if (group.exclusionsFile) texts[group.exclusionsFile] = renderExclusions(group.sites);
    }
    if (!settings.system) {
      texts[MAIN_FILE] = await renderMainConfig(settings, programs['modsecurity-module'].path);
    }
    return texts;
  }

  async #write(texts: Texts): Promise<void> {
    await linkRules(this.folder, this.#options.programs['modsecurity-crs'].path);
    for (const [file, text] of Object.entries(texts)) await this.#files.write(file, file, text);
    for (const file of this.#files.names()) if (!(file in texts)) await this.#files.remove(file);
  }
}
