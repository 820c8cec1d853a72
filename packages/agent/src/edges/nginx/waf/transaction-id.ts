import { randomBytes } from 'node:crypto';
import { LIMITS, PATH_CHARACTER } from '@tidemark/contracts';
import type { Site } from '../sites.ts';

// All zones share one copy of the rules. What differs between them reaches the rules, and comes back
// in the log, in ModSecurity's transaction id, which unlike a header no client can set:
//
//   <zone id> <level> <mode> <secret> <request id> <method> <path>

/** The value of `$tidemark_waf` for a site's hosts. */
export function wafLabelOf({ zoneId, level, mode }: Site): string {
  return `${zoneId} ${level} ${mode}`;
}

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
const IN_LOG = new RegExp(String.raw`\[unique_id "(\S+) \w+ \w+ ${SECRET} (\w+) (\S+) ([^"]*)"\]`);

export const TRANSACTION_ID = `$tidemark_waf ${SECRET} $request_id $request_method $tidemark_path`;

export interface LoggedRequest {
  zoneId: string;
  requestId: string;
  method: string;
  path: string;
}

export function requestInLog(line: string): LoggedRequest | null {
  const [, zoneId, requestId = '', method = '', path = ''] = IN_LOG.exec(line) ?? [];
  return zoneId ? { zoneId, requestId, method, path: path.replace(/\*$/, '…') } : null;
}
