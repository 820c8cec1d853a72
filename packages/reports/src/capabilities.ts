import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { PollRequest } from '@tidemark/contracts';

/** Most of a fleet has the same list, which is then hashed once and not on every poll. */
let last: { capabilities: string[]; tag: string } | undefined;

/** Short enough for a cursor, and the same in whatever order the node lists its capabilities. */
export function capabilitiesTagOf({ capabilities }: PollRequest): string | undefined {
  if (!capabilities?.length) return undefined;
  if (!last || !isDeepStrictEqual(last.capabilities, capabilities)) {
    const tag = hash('sha256', JSON.stringify([...new Set(capabilities)].sort())).slice(0, 16);
    last = { capabilities, tag };
  }
  return last.tag;
}
