import {
  describeExclusion,
  type WafEvent,
  type WafExclusion,
  WafExclusionInput,
} from '@tidemark/contracts';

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

/** Null when every match has an exclusion. Excluding only some might leave the request blocked. */
export function whyNotAllowable(matches: WafEvent[]): string | null {
  const obstacles = matches.filter((match) => match.exclusion === null);
  const ofOperator = obstacles.find(({ rule }) => !WafExclusionInput.safeParse({ rule }).success);
  if (ofOperator) {
    return `Rule ${ofOperator.rule} is the operator’s own, and a zone cannot exclude it.`;
  }
  if (obstacles.length === 0) return null;
  const cause = obstacles.some(({ path }) => path.endsWith('…'))
    ? 'The path was cut short, so no exclusion can name it.'
    : 'The path has a character that an exclusion cannot name exactly.';
  return `${cause} Name the paths to free with “tidemark ctl waf allow --rule --path”.`;
}
