const LONGEST_EXCERPT = 200;

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function excerpt(text: string): string {
  const characters = [...text];
  if (characters.length <= LONGEST_EXCERPT) return text;
  return `${characters.slice(0, LONGEST_EXCERPT).join('')}…`;
}

/** Untrusted text, shortened and quoted so that it cannot pass for ours. */
export function quote(text: string): string {
  return JSON.stringify(excerpt(text));
}

/** `a, b and 3 more`. `names` may be only the first of `total`. */
export function listSome(names: readonly string[], most = 10, total = names.length): string {
  const shown = names.slice(0, most);
  return shown.join(', ') + (total > shown.length ? ` and ${total - shown.length} more` : '');
}

const MINUTE_MS = 60_000;

/** Null once caches have run out. The minute is rounded up, so that it is never too early. */
export function describeCaches(
  cachedUntil: number | string | null,
  nowMs = Date.now(),
): string | null {
  const untilMs = new Date(cachedUntil ?? 0).getTime();
  if (untilMs <= nowMs) return null;
  const until = new Date(Math.ceil(untilMs / MINUTE_MS) * MINUTE_MS).toISOString();
  const [date, time] = [until.slice(0, 10), until.slice(11, 16)];
  const day = new Date(nowMs).toISOString().startsWith(date) ? '' : ` on ${date}`;
  return `Resolvers may keep the old answer until ${time} UTC${day}.`;
}
