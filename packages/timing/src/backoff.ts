/** Exponential backoff: `firstMs` after one failure, doubling with each further one up to `capMs`. */
export function backoffMs(failures: number, firstMs: number, capMs: number): number {
  return Math.min(firstMs * 2 ** (failures - 1), capMs);
}

/** Makes half of the delay random, so that callers that failed together do not retry together. */
export function withJitter(delayMs: number, atLeastMs = 0): number {
  return Math.max(delayMs / 2, atLeastMs) + (Math.random() * delayMs) / 2;
}
