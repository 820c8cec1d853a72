import * as z from 'zod';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const BARE_SECONDS = /^\d+(\.\d+)?$/;
const PART = /(\d+(?:\.\d+)?)(ms|s|m|h|d)/gy;
const LONGEST_TEXT = 40;
const LONGEST_MS = 3650 * 86_400_000;

/** Reads `90`, `90s`, `2m` or `1h30m`; a bare number is seconds. Null when it is no duration. */
export function parseDurationMs(input: string): number | null {
  const text = input.trim().toLowerCase();
  if (text === '' || text.length > LONGEST_TEXT) return null;
  const withUnits = BARE_SECONDS.test(text) ? `${text}s` : text;

  let totalMs = 0;
  let consumed = 0;
  for (const [part, amount, unit = ''] of withUnits.matchAll(PART)) {
    totalMs += Number(amount) * (UNIT_MS[unit] ?? 0);
    consumed += part.length;
  }
  if (consumed !== withUnits.length || totalMs > LONGEST_MS) return null;
  return Math.round(totalMs);
}

/** A duration as text or as a number of seconds, read into milliseconds. */
export const DurationMs = z.union([z.string(), z.number()]).transform((input, context) => {
  const durationMs = parseDurationMs(String(input));
  if (durationMs !== null) return durationMs;
  const message = `${JSON.stringify(input)} is not a duration; write it like 90, 90s, 2m or 1h30m`;
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
});

function isTimeOrDuration(text: string): boolean {
  return parseDurationMs(text) !== null || z.iso.datetime({ offset: true }).safeParse(text).success;
}

export const Since = z
  .string()
  .refine(isTimeOrDuration, 'must be a duration like 15m, or a time like 2026-01-31T09:00:00Z')
  .describe('A time, or a duration before now');

/** Takes a valid `Since`. Without one, it is the start of Unix time. */
export function sinceToMs(since: string | undefined): number {
  if (since === undefined) return 0;
  const agoMs = parseDurationMs(since);
  return agoMs === null ? Date.parse(since) : Date.now() - agoMs;
}
