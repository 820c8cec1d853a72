import type { WafExclusion } from '@tidemark/contracts';
import type { Site } from '../sites.ts';

/** Far above any range that published rule sets use. */
const FIRST_RULE_ID = 2_000_000_000;
/** The origin may resolve `..`, a backslash or a second encoding, and so reach another path. */
const WAYS_OUT = String.raw`(?i:(?:\.|%2e){2}|\x5c|%5c|%25)`;

/**
 * A variable and an operator. Not a pattern, which is slow to load. The path is compared in
 * hexadecimal, so none of a tenant's characters is read as syntax.
 */
function pathTest(path: string | undefined): [string, string] {
  if (path === undefined) return ['TX:raw_path', '@unconditionalMatch'];
  const hexOf = (text: string): string => Buffer.from(text).toString('hex');
  return path.endsWith('*')
    ? ['TX:direct_path', `@beginsWith ${hexOf(path.slice(0, -1))}`]
    : ['TX:raw_path', `@streq ${hexOf(path)}`];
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

  // Raw, because ModSecurity 3.0 decodes a path before it looks for the `?` that ends it.
  const keepPath = (name: string, pattern: string): string =>
    rule('REQUEST_URI_RAW', `@rx ^${pattern}[^?]+`, ['capture', `setvar:tx.${name}=%{tx.0}`]);
  const paths = [keepPath('raw_path', ''), keepPath('direct_path', `(?![^?]*${WAYS_OUT})`)];

  const rules = [...sites].flatMap(({ zoneId, exclusions }) => {
    const ofZone = [...actionsByPath(exclusions)].map(([path, actions]) =>
      rule(...pathTest(path), ['t:hexEncode', ...actions]),
    );
    return [rule('UNIQUE_ID', `!@beginsWith ${zoneId}`, [`skip:${ofZone.length}`]), ...ofZone];
  });
  return [...paths, ...rules].join('');
}
