import type { PropagationNode } from '@tidemark/contracts';

const MOST_STEPS = 300;
const ROUND_SPANS_MS = [0.1, 0.2, 0.5, 1, 2, 4, 10, 20, 40, 60, 120, 240, 600, 1200, 3600].map(
  (seconds) => seconds * 1000,
);
const HOUR_MS = 3_600_000;

export interface Confirmations {
  /** How many nodes had confirmed within each lag; at most a few hundred steps. */
  steps: { lagMs: number; confirmed: number }[];
  /** A round length for the time axis, beyond the last step. */
  spanMs: number;
  medianMs: number;
  /** Converged nodes whose lag the server does not know. They are not on the curve. */
  unknown: number;
}

/** Null when no converged node has a known lag. */
export function confirmationsOf(nodes: PropagationNode[]): Confirmations | null {
  const converged = nodes.filter((node) => node.status === 'converged');
  const lagsMs = converged.flatMap((node) => node.lag_ms ?? []).sort((a, b) => a - b);
  const longestMs = lagsMs.at(-1);
  const medianMs = lagsMs[Math.floor((lagsMs.length - 1) / 2)];
  if (longestMs === undefined || medianMs === undefined) return null;

  const stride = Math.ceil(lagsMs.length / MOST_STEPS);
  const steps = lagsMs
    .map((lagMs, place) => ({ lagMs, confirmed: place + 1 }))
    .filter(({ confirmed }) => confirmed % stride === 0 || confirmed === lagsMs.length);
  const spanMs =
    ROUND_SPANS_MS.find((roundMs) => roundMs > longestMs) ??
    (Math.floor(longestMs / HOUR_MS) + 1) * HOUR_MS;
  return { steps, spanMs, medianMs, unknown: converged.length - lagsMs.length };
}
