import { join } from 'node:path';
import { prepareFolder } from '../../system/files.ts';
import { OperatorFile } from '../operator-file.ts';
import { unprivilegedUser } from '../server-user.ts';
import { ZoneFiles } from '../zone-files.ts';
import { NginxConfig, type Texts } from './nginx-config.ts';
import { type NginxOptions, NginxServer } from './nginx-server.ts';
import {
  AUTHORITY_COPY,
  givenAuthorities,
  type OriginAuthorities,
  requireReadable,
  systemAuthorities,
} from './origin-authorities.ts';
import { findBypass } from './own-locations.ts';
import { renderSites } from './render.ts';
import { RETIRED_FOLDER, RetiredSites, routeKeysOf } from './retired-sites.ts';
import type { RenderOptions } from './server-blocks.ts';
import type { Sites } from './sites.ts';
import {
  HTTP_INCLUDE_COPY,
  INCLUDE_COPY,
  MAIN_FILE,
  renderMainConfig,
  SITES_FILE,
} from './support-files.ts';

export interface ProxyLoad extends Pick<RenderOptions, 'inspectorPort' | 'trafficLog'> {
  sites: Sites;
  /** Runs first, whether or not the proxy has anything to load. */
  loadInspector: () => Promise<void>;
  /** Runs when the files have passed nginx's test. */
  beforeLoad: () => Promise<void>;
}

/** The nginx that visitors connect to. */
export class ReverseProxy {
  readonly server: NginxServer;
  readonly config: NginxConfig;
  /** For the `server` blocks, and for the `http` block. */
  readonly includes: [OperatorFile, OperatorFile];
  /** Set while one of them hands requests on by itself, and so past the WAF. */
  bypass: string | null = null;
  readonly folder: string;
  readonly authorities: OriginAuthorities | null;
  readonly #options: NginxOptions;
  readonly #retired: RetiredSites;
  /** Their sites' keys are lost, or are from a release without any, so nothing can retire them. */
  #hasUnguardedWorkers = false;

  constructor(options: NginxOptions) {
    const { settings, folder } = options;
    this.folder = settings.system?.config_dir ?? folder;
    this.server = new NginxServer({ ...options, ...settings, name: 'nginx' });
    const files = new ZoneFiles(this.folder, join(folder, 'staging'), 0o600);
    this.config = new NginxConfig(this.server, files);
    this.includes = [
      new OperatorFile('nginx.include_file', settings.include_file, folder),
      new OperatorFile('nginx.http_include_file', settings.http_include_file, folder),
    ];
    this.authorities = settings.origin_ca_file
      ? givenAuthorities(settings.origin_ca_file)
      : systemAuthorities(options.programs.nginx);
    this.#options = options;
    this.#retired = new RetiredSites(join(this.folder, RETIRED_FOLDER));
  }

  async rescan(signal: AbortSignal): Promise<void> {
    await requireReadable(this.authorities, unprivilegedUser(this.#options.settings.user));
    await prepareFolder(this.#options.folder);
    await this.config.rescan(signal);
    for (const include of this.includes) await include.read();
    const hasKeys = await this.#retired.rescan();
    this.#hasUnguardedWorkers ||= !hasKeys && this.server.isSupervisedNow;
  }

  /** Returns once no request that begins can meet another configuration. */
  async load(load: ProxyLoad, signal: AbortSignal): Promise<void> {
    const routeKeys = routeKeysOf(load.sites);
    const keys = new Set(routeKeys.values());
    const beforeLoad = async (): Promise<void> => {
      await load.beforeLoad();
      await this.#retired.admit(keys);
    };
    const afterLoad = async (): Promise<void> => {
      const { max_old_workers, workers } = this.#options.settings;
      await this.#retired.retireAllBut(keys);
      const most = max_old_workers ?? Math.max(50, 10 * workers);
      if (this.#hasUnguardedWorkers) await this.server.endOldWorkers(signal);
      else await this.server.limitOldWorkers(most);
      this.#hasUnguardedWorkers = false;
    };
    this.config.want(null);
    const loadWith = async (includeText: string, httpText: string): Promise<void> => {
      this.bypass =
        (await findBypass('nginx.include_file', includeText)) ??
        (await findBypass('nginx.http_include_file', httpText));
      const texts = await this.#render(load, routeKeys, includeText);
      this.config.want({ ...texts, [HTTP_INCLUDE_COPY]: httpText });
      await load.loadInspector();
      await this.config.load({ beforeLoad, afterLoad }, signal);
    };
    const [forServers, forHttp] = this.includes;
    await forHttp.use((httpText) => forServers.use((text) => loadWith(text, httpText)));
  }

  async #render(
    { sites, inspectorPort, trafficLog }: ProxyLoad,
    routeKeys: RenderOptions['routeKeys'],
    includeText: string,
  ): Promise<Texts> {
    const { settings } = this.#options;
    const pathOf = (file: string): string =>
      settings.system ? join(this.folder, file) : `./${file}`;
    const { authorities } = this;
    const options = { settings, pathOf, authorities, inspectorPort, trafficLog, includeText };
    const texts: Texts = {
      [INCLUDE_COPY]: includeText,
      [SITES_FILE]: renderSites(sites, { ...options, routeKeys }),
    };
    if (authorities && 'folder' in authorities) texts[AUTHORITY_COPY] = authorities.oneOfThem;
    if (!settings.system) texts[MAIN_FILE] = await renderMainConfig(settings);
    return texts;
  }
}
