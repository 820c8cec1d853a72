import { readlink, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort, isFree } from '@tidemark/embedded';
import type { Endpoint } from '../../../settings/endpoint.ts';
import { prepareFolder, readIfPresent, writeAtomically } from '../../../system/files.ts';
import { OperatorFile } from '../../operator-file.ts';
import { ZoneFiles } from '../../zone-files.ts';
import { LogSocket } from '../log-socket.ts';
import { NginxConfig, type Texts } from '../nginx-config.ts';
import { type NginxOptions, NginxServer } from '../nginx-server.ts';
import type { Sites } from '../sites.ts';
import { WafEventLog, zoneCutShortIn } from './event-log.ts';
import { FloodedZones } from './flooded-zones.ts';
import { INSPECTOR_HOST, inspectionLimitMs } from './inspection.ts';
import { renderFixedFiles, renderInspector } from './inspector-config.ts';
import { MANY_FIELDS_FILE, renderManyFieldsRules } from './many-fields.ts';
import { RULE_SET_LINK } from './rules.ts';
import { PROBE_LABEL } from './transaction-id.ts';
import { Watchdog } from './watchdog.ts';

/** Longer than ordinary inspections take. A slow one must not hold up the changes of every zone. */
const LONGEST_HANDOVER_MS = 3000;

/** Of several kinds, so that it is refused even where the operator has turned some rules off. */
const ATTACK = `/probe?${new URLSearchParams({
  sql: "1' OR '1'='1",
  script: '<script>alert(1)</script>',
  file: '../../../../etc/passwd',
})}`;

/** Asks through the proxy or straight. Any refusal will do, but for a failure to reach the rules. */
export async function refusesAttack(server: NginxServer): Promise<boolean> {
  const headers = [`Tidemark-Waf: ${PROBE_LABEL} none`, 'Tidemark-Address: 192.0.2.1'];
  const answer = await server.ask(ATTACK, headers);
  return /^HTTP\/1\.1 (?!413)[34]/.test(answer ?? '');
}

/**
 * A second nginx, which runs ModSecurity and only answers whether a request may pass. Some rules
 * take minutes on a few kilobytes, and cannot be interrupted. Here that holds up no other request,
 * since a worker has one at a time, and the worker can be ended without dropping a visitor.
 */
export class Inspector {
  readonly server: NginxServer;
  readonly config: NginxConfig;
  readonly rules: OperatorFile;
  readonly events = new WafEventLog();
  readonly #options: NginxOptions;
  readonly #folder: string;
  readonly #endpoint: Endpoint = { host: INSPECTOR_HOST, port: 0 };
  readonly #fixedFiles: Texts;
  readonly #log = new LogSocket((line) => this.#readLine(line));
  readonly #flooded: FloodedZones;
  readonly #watchdog: Watchdog;
  readonly #triedRules = new Set(['']);
  readonly #detached = new AbortController();

  constructor(options: NginxOptions, folder: string, proxyFolder = folder) {
    const { max_body_mb, rules_file } = options.settings;
    this.server = new NginxServer({
      ...options,
      name: 'the WAF',
      folder,
      listen: [this.#endpoint],
      longestHandoverMs: LONGEST_HANDOVER_MS,
    });
    const files = new ZoneFiles(folder, join(folder, 'staging'), 0o600);
    this.config = new NginxConfig(this.server, files);
    this.rules = new OperatorFile('nginx.rules_file', rules_file, options.folder);
    this.#options = options;
    this.#folder = folder;
    this.#fixedFiles = renderFixedFiles(options.settings);
    this.#flooded = new FloodedZones(proxyFolder);
    this.#watchdog = new Watchdog(this.server, this.#flooded, {
      cpuMs: inspectionLimitMs(max_body_mb),
      // ModSecurity holds several copies of a body, and the whole name of each value in JSON.
      memoryBytes: (512 + 10 * max_body_mb) * 2 ** 20,
    });
    void this.#watchdog.run(this.#detached.signal);
  }

  get port(): number {
    return this.#endpoint.port;
  }

  async rescan(signal: AbortSignal): Promise<void> {
    await prepareFolder(this.#folder);
    await this.config.rescan(signal);
    await this.rules.read();
    await this.#flooded.rescan();
    await this.#choosePort();
  }

  /** Returns once it judges every request by these sites' exclusions. */
  async load(sites: Sites, signal: AbortSignal): Promise<void> {
    this.config.want(null);
    await this.rules.use(async (operatorRules) => {
      await this.#tryApart(operatorRules, signal);
      await this.#loadWith(operatorRules, sites, signal);
    });
  }

  detach(): void {
    this.#detached.abort();
    this.server.supervisor?.detach();
    this.#log.close();
  }

  #readLine(line: string): void {
    this.events.add(line);
    const zoneId = zoneCutShortIn(line);
    if (zoneId) this.#flooded.noteCutShort(zoneId, this.#watchdog.areAllBusy);
  }

  /** In an nginx that no visitor reaches, since the operator's rules could let every attack through. */
  async #tryApart(operatorRules: string, signal: AbortSignal): Promise<void> {
    if (this.#triedRules.has(operatorRules)) return;
    const options = { ...this.#options, onCrash: () => {} };
    const trial = new Inspector(options, join(this.#folder, 'trial'));
    try {
      await trial.rescan(signal);
      await trial.#loadWith(operatorRules, new Map(), signal);
    } finally {
      await trial.server.supervisor?.stop();
      trial.detach();
    }
    this.#triedRules.add(operatorRules);
  }

  async #loadWith(operatorRules: string, sites: Sites, signal: AbortSignal): Promise<void> {
    const { settings, programs } = this.#options;
    const texts = await renderInspector({
      settings,
      modulePath: programs['modsecurity-module'].path,
      port: this.port,
      log: await this.#log.listen(),
      sites,
      operatorRules,
    });
    this.config.want({ ...this.#fixedFiles, ...texts });
    const steps = {
      prepare: () => this.#readRuleSet(operatorRules),
      afterLoad: () => this.#verify(),
    };
    await this.config.load(steps, signal);
  }

  /** It keeps its port if it can, since the proxy's old workers go on sending to it. */
  async #choosePort(): Promise<void> {
    const path = join(this.#folder, 'port');
    if (this.port === 0) {
      const last = Number(await readIfPresent(path));
      const isUsable = last > 0 && (this.server.isSupervisedNow || (await isFree(last)));
      this.#endpoint.port = isUsable ? last : await freePort();
    }
    await writeAtomically(path, String(this.port));
  }

  async #readRuleSet(operatorRules: string): Promise<Texts> {
    const ruleSet = this.#options.programs['modsecurity-crs'].path;
    // ModSecurity cannot include a path with spaces in it, so it is given a link beside its own file.
    const link = join(this.#folder, RULE_SET_LINK);
    if ((await readlink(link).catch(() => null)) !== ruleSet) {
      await rm(link, { force: true });
      await symlink(ruleSet, link);
    }
    return { [MANY_FIELDS_FILE]: await renderManyFieldsRules(ruleSet, operatorRules !== '') };
  }

  async #verify(): Promise<void> {
    this.#watchdog.noticeReload();
    if (await refusesAttack(this.server)) return;
    throw new Error(
      'the WAF lets a test attack through; check nginx.rules_file and the Core Rule Set',
    );
  }
}
