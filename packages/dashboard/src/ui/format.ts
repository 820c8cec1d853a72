export const NONE = '–';

const numbers = new Intl.NumberFormat('en');
const times = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
});

export function formatNumber(value: number): string {
  return numbers.format(value);
}

export function count(amount: number, noun: string): string {
  return `${formatNumber(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

export function formatVersion(version: number | null): string {
  return version === null ? NONE : `v${version}`;
}

/** Rounds down, so that a lag never reads as past a threshold that it has not reached. */
export function formatDuration(durationMs: number | null): string {
  if (durationMs === null) return NONE;
  if (durationMs < 1000) return `${Math.floor(durationMs)} ms`;
  if (durationMs < 10_000) return `${Math.floor(durationMs / 100) / 10} s`;
  const seconds = Math.floor(durationMs / 1000);
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return inTwoUnits(seconds, 60, 'min', 's');
  if (seconds < 86_400) return inTwoUnits(Math.floor(seconds / 60), 60, 'h', 'min');
  return inTwoUnits(Math.floor(seconds / 3600), 24, 'd', 'h');
}

function inTwoUnits(amount: number, perLarge: number, large: string, small: string): string {
  const whole = `${Math.floor(amount / perLarge)} ${large}`;
  return amount % perLarge === 0 ? whole : `${whole} ${amount % perLarge} ${small}`;
}

/** The server's instant in the reader's time zone. "Ago" would need the browser's clock. */
export function formatTime(timestamp: string): string {
  return times.format(new Date(timestamp));
}
