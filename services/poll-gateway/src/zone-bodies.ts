import type { ZoneVersion } from '@tidemark/core';
import type { BodyRequest, ConfigClient } from '@tidemark/rpc';
import { BodyCache } from './body-cache.ts';

const WHOLE_CACHE_BYTES = 192 * 1024 * 1024;
const DELTA_CACHE_BYTES = 16 * 1024 * 1024;

const NEWLINE = 0x0a;
/** A zone body above this size is passed on as it is, since a copy would double its memory. */
export const WORTH_NOT_COPYING_BYTES = 256 * 1024;

export interface PageBodies {
  whole: Buffer[];
  deltas: Buffer[];
}

function isPresent(body: Buffer | null): body is Buffer {
  return body !== null;
}

function toRequest({
  id,
  version,
  mark,
  serial,
  isSigned,
  rollout,
  base,
}: ZoneVersion): BodyRequest {
  return { zoneId: id, version, mark, serial, isSigned, rollout, base: base && toRequest(base) };
}

/** Null for an empty line. */
async function fetchLines(
  config: ConfigClient,
  kind: 'bodies' | 'deltas',
  zones: ZoneVersion[],
): Promise<(Buffer | null)[]> {
  const lines = await config.askForBytes(kind, zones.map(toRequest));
  if (zones.length === 1 && lines.length > WORTH_NOT_COPYING_BYTES) return [lines.subarray(0, -1)];
  let start = 0;
  return zones.map(() => {
    const end = lines.indexOf(NEWLINE, start);
    // A copy outside Node's buffer pool, so that a cached body keeps nothing else in memory.
    const line = end > start ? Buffer.allocUnsafeSlow(end - start) : null;
    if (line) lines.copy(line, 0, start, end);
    start = end + 1;
    return line;
  });
}

/** A page's zones as JSON: each as a delta if config can make one, and otherwise whole. */
export class ZoneBodies {
  readonly #whole: BodyCache;
  readonly #deltas: BodyCache;

  constructor(config: ConfigClient) {
    this.#whole = new BodyCache((zones) => fetchLines(config, 'bodies', zones), WHOLE_CACHE_BYTES);
    this.#deltas = new BodyCache((zones) => fetchLines(config, 'deltas', zones), DELTA_CACHE_BYTES);
  }

  /** Null when config no longer has one of the versions. */
  async of(zones: readonly ZoneVersion[]): Promise<PageBodies | null> {
    const based = zones.filter(({ base }) => base);
    const deltas = await this.#deltas.of(based);
    const covered = new Set(based.filter((_zone, place) => deltas[place]));
    const rest = zones.filter((zone) => !covered.has(zone));
    const whole = await this.#whole.of(rest.map((zone) => ({ ...zone, base: undefined })));
    return whole.every(isPresent) ? { whole, deltas: deltas.filter(isPresent) } : null;
  }

  forget(zoneId: string): void {
    this.#whole.forget(zoneId);
  }
}
