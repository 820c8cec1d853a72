import { randomBytes } from 'node:crypto';
import { LIMITS, PATH_CHARACTER } from '@tidemark/contracts';
import type { Site } from '../sites.ts';

// All zones share one copy of the rules. What differs between them reaches the rules, and comes back
// in the log, in ModSecurity's transaction id. The proxy states its first four words in a header.
//
//   <zone id> <level> <mode> <request id> <secret> <method> <path>

/** The value of `$tidemark_waf` for a site's hosts. */
export function wafLabelOf({ zoneId, level, mode }: Site): string {
  return `${zoneId || 'none'} ${level} ${mode}`;
}

/** For the agent's own requests, which make no events. */
export const PROBE_LABEL = 'probe low block';

const PATH = `(?<tidemark_start>${PATH_CHARACTER}{0,${LIMITS.wafPathLength}}+)`;

/** The path without its query. A `*` marks where one that is too long or too odd was cut. */
export const PATH_MAP = String.raw`map $request_uri $tidemark_path {
  "~^${PATH}(?:\?|$)" $tidemark_start;
  "~^${PATH}" "$tidemark_start*";
}`;

/** An operator for UNIQUE_ID. It reads no further than the label, since a visitor writes the path. */
export function labelMatches({ level = '\\w+', mode = '\\w+' }): string {
  return `@rx ^\\S* ${level} ${mode} `;
}

/** No visitor knows this, so text in a request cannot pass for the id in the log. */
const SECRET = randomBytes(8).toString('hex');

export const TRANSACTION_ID = `$http_tidemark_waf ${SECRET} $request_method $tidemark_path`;

/** A pattern whose groups are the zone's id, the request's id, the method and the path. */
export const TRANSACTION_ID_PATTERN = String.raw`([0-9a-f-]{36}) \w+ \w+ (\w+) ${SECRET} (\S+) (\S*)`;
