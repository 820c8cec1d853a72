import {
  count,
  describeExclusion,
  quote,
  whyNotExcludable,
  withDefaults,
  type Zone,
} from '@tidemark/contracts';
import type { Match, RequestReport } from './report.ts';

export function describeSettings({ name, settings }: Zone): string[] {
  const { waf_level, waf_mode, waf_exclusions, max_body_mb } = withDefaults(settings);
  const mode = waf_mode === 'detect' ? 'detect mode, which refuses nothing' : 'block mode';
  const state = waf_level === 'off' ? 'off' : `at level ${waf_level}, in ${mode}`;
  return [
    `The WAF of ${name} is ${state}. The largest body is ${max_body_mb} MB.`,
    `It has ${count(waf_exclusions.length, 'exclusion')}${waf_exclusions.length > 0 ? ':' : '.'}`,
    ...waf_exclusions.map((exclusion) => `- ${quote(describeExclusion(exclusion))}`),
  ];
}

export function describeRequest(request: RequestReport): string[] {
  const { request_id, at, node, blocked, method, path, matches } = request;
  const action = blocked ? 'blocked' : 'detected and let through';
  return [
    `Request ${request_id}, ${at}, on ${node}, ${action}: ${quote(method)} ${quote(path)}`,
    ...matches.map(describeMatch),
    ...describeRemedy(request),
  ];
}

function describeMatch({ rule, field, message, excluded }: Match): string {
  const place = field === null ? 'an unknown field' : quote(field);
  return `- rule ${rule} in ${place}: ${quote(message)}${excluded ? ' (excluded now)' : ''}`;
}

function describeRemedy({ matches, allow_command }: RequestReport): string[] {
  if (allow_command) return [`If it was harmless, this allows it: ${allow_command}`];
  const why = whyNotExcludable(matches);
  return why ? [why] : [];
}
