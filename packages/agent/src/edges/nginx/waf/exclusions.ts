import type { WafExclusion } from '@tidemark/contracts';
import type { Site } from '../sites.ts';

/** Far above any range that published rule sets use. */
const FIRST_RULE_ID = 2_000_000_000;
/** The origin may resolve `..`, a backslash or a second encoding, and so reach another path. */
const WAYS_OUT = String.raw`(?i:(?:\.|%2e){2}|\x5c|%5c|%25)`;

/** Each character is written as its code, so none of a tenant's is read as syntax. */
function pathPattern(path: string | undefined): string {
  if (path === undefined) return '^';
  const isPrefix = path.endsWith('*');
  const codes = Buffer.from(isPrefix ? path.slice(0, -1) : path).toString('hex');
  const literal = codes.replace(/../g, '\\x$&');
  return isPrefix ? `^(?![^?]*${WAYS_OUT})${literal}` : String.raw`^${literal}(?:\?|$)`;
}

function actionsByPath(exclusions: WafExclusion[]): Map<string | undefined, string[]> {
  const byPath = new Map<string | undefined, string[]>();
  for (const { rule, path, field } of exclusions) {
    const action = field
      ? `ctl:ruleRemoveTargetById=${rule};${field}`
      : `ctl:ruleRemoveById=${rule}`;
    byPath.set(path, [...(byPath.get(path) ?? []), action]);
  }
  return byPath;
}

/** For one group of sites. A request skips the rules of every zone but its own. */
export function renderExclusions(sites: Iterable<Site>): string {
  let lastId = FIRST_RULE_ID;
  const rule = (variable: string, operator: string, actions: string[]): string =>
    `SecRule ${variable} "${operator}" "id:${++lastId},phase:1,pass,nolog,${actions.join(',')}"\n`;

  const rules = [...sites].flatMap(({ zoneId, exclusions }) => {
    // Raw, because ModSecurity 3.0 decodes a path before it looks for the `?` that ends it.
    const ofZone = [...actionsByPath(exclusions)].map(([path, actions]) =>
      rule('REQUEST_URI_RAW', `@rx ${pathPattern(path)}`, actions),
    );
    return [rule('UNIQUE_ID', `!@beginsWith ${zoneId}`, [`skip:${ofZone.length}`]), ...ofZone];
  });
  return rules.join('');
}
