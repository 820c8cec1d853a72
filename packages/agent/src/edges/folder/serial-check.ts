import { pause } from '@tidemark/timing';
import type { Endpoint } from '../../settings/endpoint.ts';
import type { CommandResult } from '../../system/commands.ts';
import { messageOf } from '../../system/errors.ts';
import type { Batch } from '../driver.ts';
import { servedSerial } from '../soa-probe.ts';

const ASK_EVERY_MS = 20;
const SHORTEST_LOAD_MS = 2000;
const LOAD_MS_PER_ZONE = 10;
const LOAD_MS_PER_RECORD_SET = 0.1;

/** A reload can return before the zones are loaded. The folder's other changes wait meanwhile, so it is short. */
export function timeToLoadMs(batch: Batch): number {
  const setCount = [...batch.values()].reduce((sum, zone) => sum + (zone?.records.length ?? 0), 0);
  return SHORTEST_LOAD_MS + batch.size * LOAD_MS_PER_ZONE + setCount * LOAD_MS_PER_RECORD_SET;
}

function describeMismatch(served: number | null, wanted: number | null): string {
  if (wanted === null) return 'the DNS server still answers for the zone';
  const answer =
    served === null ? 'does not answer for the zone' : `still answers with serial ${served}`;
  return `the DNS server has not loaded serial ${wanted}, and ${answer}; its log says why`;
}

/** `serial` is null for a zone that should be gone. It asks at least once. */
export async function awaitSerial(
  server: Endpoint,
  { name, serial, untilMs }: { name: string; serial: number | null; untilMs: number },
  signal: AbortSignal,
): Promise<CommandResult> {
  for (;;) {
    const reason = await servedSerial(server, name).then(
      (served) => (served === serial ? null : describeMismatch(served, serial)),
      messageOf,
    );
    if (reason === null) return { ok: true };
    if (performance.now() >= untilMs) return { ok: false, reason };
    await pause(ASK_EVERY_MS, signal);
    signal.throwIfAborted();
  }
}
