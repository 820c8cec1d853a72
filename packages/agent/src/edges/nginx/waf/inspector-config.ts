import { readFileSync } from 'node:fs';
import { LIMITS, UNINSPECTED_RULE } from '@tidemark/contracts';
import type { NginxSettings } from '../../../settings/servers.ts';
import { GENERATION, type Texts } from '../nginx-config.ts';
import type { Site, Sites } from '../sites.ts';
import { MAIN_FILE, mainConfig } from '../support-files.ts';
import { block, quoted } from '../syntax.ts';
import { eventLine } from './event-log.ts';
import { renderExclusions } from './exclusions.ts';
import { FALLBACK_HOST, INSPECTOR_HOST, PASSED_LOCATION, WORKER_COUNT } from './inspection.ts';
import { GATHER_FIELDS_SCRIPT, MANY_FIELDS_FILE } from './many-fields.ts';
import { GATHER_PIECES_SCRIPT } from './other-places.ts';
import { OPERATOR_RULES_FILE, renderWafRules } from './rules.ts';
import { PATH_MAP, TRANSACTION_ID } from './transaction-id.ts';
import { renderUnicodeMap, UNICODE_MAP_FILE } from './unicode-map.ts';

const WAF_FILE = 'waf.rules';
/** ModSecurity's time to load a file grows with the square of its rules, and a request meets them all. */
const RULES_PER_GROUP = 800;
/** Every request of the group meets one rule for each site, so a group has few sites. */
const OWN_RULE_WEIGHT = 15;
/** `return` would answer before the rules have seen the body. */
const PASS = 'try_files /tidemark-no-such-file =204;';

export interface InspectorInput {
  settings: NginxSettings;
  modulePath: string;
  port: number;
  /** Where the agent takes the lines that make events. */
  log: string;
  sites: Sites;
  operatorRules: string;
}

function readScript(name: string): string {
  return readFileSync(new URL(`./scripts/${name}`, import.meta.url), 'utf8');
}

/** The files that are the same for any sites. */
export function renderFixedFiles({ max_body_mb }: NginxSettings): Texts {
  const common = readScript('decoding.lua');
  const limits = `local MOST_FIELDS, MOST_TEXTS = ${LIMITS.wafFields}, ${LIMITS.wafDistinctTexts}`;
  return {
    [UNICODE_MAP_FILE]: renderUnicodeMap(),
    [WAF_FILE]: renderWafRules(max_body_mb),
    [GATHER_FIELDS_SCRIPT]: [limits, common, readScript(GATHER_FIELDS_SCRIPT)].join('\n'),
    [GATHER_PIECES_SCRIPT]: [common, readScript(GATHER_PIECES_SCRIPT)].join('\n'),
  };
}

function groupExcludingSites(sites: Sites): Site[][] {
  const excluding = [...sites.values()]
    .filter((site) => site !== null)
    .filter(({ level, exclusions }) => level !== 'off' && exclusions.length > 0)
    .sort((a, b) => a.zoneId.localeCompare(b.zoneId));
  const groups: Site[][] = [];
  let room = 0;
  for (const site of excluding) {
    if (room <= 0) {
      groups.push([]);
      room = RULES_PER_GROUP;
    }
    groups.at(-1)?.push(site);
    room -= site.exclusions.length + OWN_RULE_WEIGHT;
  }
  return groups;
}

function exclusionsFile(group: number): string {
  return `exclusions-${group}.rules`;
}

/** A location's own rules run before those that it inherits. */
function groupLocation(group: number | 'none'): string {
  return block(`location /${group}/`, [
    ...(group === 'none' ? [] : [`modsecurity_rules_file ${exclusionsFile(group)};`]),
    PASS,
    block(`location /${group}/large`, [`modsecurity_rules_file ${MANY_FIELDS_FILE};`, PASS]),
  ]);
}

function inspectingServer({ port, log }: InspectorInput, groups: Site[][]): string {
  return block('server', [
    // A worker answers a deferred connection before it accepts the next, so none waits behind it.
    `listen ${INSPECTOR_HOST}:${port} deferred backlog=4096;`,
    `if ($http_tidemark_waf = "") { return 200 "${GENERATION}"; }`,
    'set_real_ip_from 127.0.0.0/8;',
    'real_ip_header Tidemark-Address;',
    'modsecurity on;',
    `modsecurity_rules_file ${WAF_FILE};`,
    `modsecurity_transaction_id "${TRANSACTION_ID}";`,
    // ModSecurity logs its messages as `info`.
    'error_log stderr;',
    `error_log ${log} info;`,
    'rewrite ^ /$tidemark_group/$tidemark_size last;',
    block('location /probe/', ['error_log /dev/null crit;', PASS]),
    groupLocation('none'),
    ...groups.map((_sites, group) => groupLocation(group)),
  ]);
}

function fallbackServer({ port, log }: InspectorInput): string {
  return block('server', [
    `listen ${FALLBACK_HOST}:${port} deferred backlog=4096;`,
    `access_log ${log} uninspected;`,
    'if ($http_tidemark_waf ~ "^[^ ]+ [^ ]+ detect ") { return 204; }',
    'return 413;',
  ]);
}

function httpLines(input: InspectorInput, groups: Site[][]): string[] {
  const members = groups.flatMap((sites, group) =>
    sites.map(({ zoneId }) => `${zoneId} ${group};`),
  );
  const uninspected = eventLine({
    id: TRANSACTION_ID,
    status: '$status',
    isText: '0',
    match: `${UNINSPECTED_RULE} The request could not be inspected in time <<`,
  });
  return [
    // The proxy has applied the limits, and only it decides how long a request may wait.
    'client_max_body_size 0;',
    'client_body_buffer_size 1m;',
    // nginx reads a deferred connection only once before it turns to others.
    'client_header_buffer_size 256k;',
    'large_client_header_buffers 4 256k;',
    'underscores_in_headers on;',
    'map_hash_bucket_size 256;',
    `map_hash_max_size ${2048 + members.length};`,
    PATH_MAP,
    'map $http_tidemark_waf $tidemark_zone { "~^(?<tidemark_word>[^ ]+)" $tidemark_word; }',
    block('map $tidemark_zone $tidemark_group', ['default none;', 'probe probe;', ...members]),
    'map $content_length $tidemark_size { "~^[0-9]{5}" large; default small; }',
    `map $status $tidemark_next { 204 ${PASSED_LOCATION}; default ""; }`,
    'add_header X-Accel-Redirect $tidemark_next;',
    `log_format uninspected '${uninspected}';`,
    inspectingServer(input, groups),
    fallbackServer(input),
  ];
}

export async function renderInspector(input: InspectorInput): Promise<Texts> {
  const { settings, modulePath, sites, operatorRules } = input;
  const groups = groupExcludingSites(sites);
  const main = await mainConfig(settings.user, {
    main: [`load_module ${quoted(modulePath)};`, `worker_processes ${WORKER_COUNT};`],
    events: ['worker_connections 512;'],
    http: httpLines(input, groups),
  });
  const exclusions = groups.map((each, group) => [exclusionsFile(group), renderExclusions(each)]);
  return {
    [MAIN_FILE]: main,
    [OPERATOR_RULES_FILE]: `${operatorRules}\n`,
    ...Object.fromEntries(exclusions),
  };
}
