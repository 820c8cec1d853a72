import { hash } from 'node:crypto';
import type { PollRequest } from '@tidemark/contracts';

/** Short enough for a cursor, and the same in whatever order the node lists its capabilities. */
export function capabilitiesTagOf({ capabilities }: PollRequest): string | undefined {
  if (!capabilities?.length) return undefined;
  return hash('sha256', JSON.stringify([...new Set(capabilities)].sort())).slice(0, 16);
}
