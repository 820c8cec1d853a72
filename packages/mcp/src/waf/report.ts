import { describeExclusion, WafEvent, withDefaults, type Zone } from '@tidemark/contracts';
import * as z from 'zod';

const Match = WafEvent.pick({ rule: true, message: true, field: true, exclusion: true }).extend({
  excluded: z.boolean().describe('The zone now has exactly `exclusion`'),
});
export type Match = z.output<typeof Match>;

export const RequestReport = WafEvent.pick({
  request_id: true,
  at: true,
  node: true,
  blocked: true,
  method: true,
  path: true,
}).extend({
  matches: z.array(Match),
  allow_command: z
    .string()
    .nullable()
    .describe('Null if a match cannot be excluded, or all of them already are'),
});
export type RequestReport = z.output<typeof RequestReport>;

/** Keeps the order of the events. */
export function toRequestReports(events: WafEvent[], org: string, zone: Zone): RequestReport[] {
  const existing = new Set(withDefaults(zone.settings).waf_exclusions.map(describeExclusion));
  const byId = new Map<string, Omit<RequestReport, 'allow_command'>>();
  for (const { rule, message, field, exclusion, ...common } of events) {
    const request = byId.get(common.request_id) ?? { ...common, matches: [] };
    const excluded = exclusion !== null && existing.has(describeExclusion(exclusion));
    request.matches.push({ rule, message, field, exclusion, excluded });
    byId.set(common.request_id, request);
  }

  return [...byId.values()].map((request) => {
    const isPossible = request.matches.every((match) => match.exclusion !== null);
    const isNeeded = request.matches.some((match) => !match.excluded);
    // By request id, so that none of the visitor's text reaches a shell.
    const command = `tidemark ctl waf allow ${zone.name} --request-id ${request.request_id} --org ${org} --wait`;
    return { ...request, allow_command: isPossible && isNeeded ? command : null };
  });
}
