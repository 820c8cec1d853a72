import { describeExclusion, type WafEvent, type WafExclusion } from '@tidemark/contracts';

/** One request's events. They differ only in rule, message and field. */
export type Matches = [WafEvent, ...WafEvent[]];

export function matchKey({ rule, field }: WafEvent): string {
  return `${rule} ${field}`;
}

/** Keeps the order of the events. A rule that matched twice in one field is listed once. */
export function groupByRequest(events: WafEvent[]): Matches[] {
  const byId = new Map<string, Matches>();
  for (const event of events) {
    const matches = byId.get(event.request_id);
    if (!matches) byId.set(event.request_id, [event]);
    else if (!matches.some((other) => matchKey(other) === matchKey(event))) matches.push(event);
  }
  return [...byId.values()];
}

export function isAmong(exclusion: WafExclusion | null, list: WafExclusion[]): boolean {
  return exclusion !== null && list.map(describeExclusion).includes(describeExclusion(exclusion));
}
