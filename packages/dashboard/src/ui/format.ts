import { formatSpacedDuration } from '@tidemark/timing';

export { count } from '@tidemark/contracts';

export const NONE = '–';

const numbers = new Intl.NumberFormat('en');
const TIME_PARTS: Intl.DateTimeFormatOptions = {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
};
const times = new Intl.DateTimeFormat(undefined, TIME_PARTS);
const timesWithYear = new Intl.DateTimeFormat(undefined, { ...TIME_PARTS, year: 'numeric' });

export function formatNumber(value: number): string {
  return numbers.format(value);
}

export function formatVersion(version: number | null): string {
  return version === null ? NONE : `v${version}`;
}

export function formatDuration(durationMs: number | null): string {
  return durationMs === null ? NONE : formatSpacedDuration(durationMs);
}

/** The server's instant in the reader's time zone. "Ago" would need the browser's clock. */
export function formatTime(timestamp: string, withYear = false): string {
  const date = new Date(timestamp);
  const isThisYear = date.getFullYear() === new Date().getFullYear();
  return (withYear || !isThisYear ? timesWithYear : times).format(date);
}
