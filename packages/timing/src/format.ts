const UNITS = [
  { compact: 'd', spaced: ' d', seconds: 86_400 },
  { compact: 'h', spaced: ' h', seconds: 3600 },
  { compact: 'm', spaced: ' min', seconds: 60 },
  { compact: 's', spaced: ' s', seconds: 1 },
];

/** `412ms`, `4.2s`, `41s`, `3m20s`, `2d5h`: one word, so that scripts can split columns on spaces. */
export function formatCompactDuration(durationMs: number): string {
  if (durationMs > 0 && durationMs < 1000) return `${Math.ceil(durationMs)}ms`;
  if (durationMs < 10_000) return `${Number((durationMs / 1000).toFixed(1))}s`;
  return twoLargestUnits(durationMs, 'compact').join('');
}

/** `412 ms`, `3 min 20 s`. Rounds down, so that a lag never appears to be past a threshold early. */
export function formatSpacedDuration(durationMs: number): string {
  if (durationMs < 1000) return `${Math.floor(durationMs)} ms`;
  if (durationMs < 10_000) return `${Math.floor(durationMs / 100) / 10} s`;
  return twoLargestUnits(durationMs, 'spaced').join(' ');
}

function twoLargestUnits(durationMs: number, style: 'compact' | 'spaced'): string[] {
  let restSeconds = Math.floor(durationMs / 1000);
  const largest = UNITS.findIndex((unit) => unit.seconds <= restSeconds);
  return UNITS.slice(largest, largest + 2).flatMap((unit) => {
    const amount = Math.floor(restSeconds / unit.seconds);
    restSeconds %= unit.seconds;
    return amount > 0 ? [`${amount}${unit[style]}`] : [];
  });
}
