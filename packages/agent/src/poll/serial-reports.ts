import { LIMITS, routes, SerialsRaised, type ZoneBody } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import type { ControlPlane } from './control-plane.ts';
import type { NodeToken } from './node-token.ts';

const REPORT_EVERY_MS = 1000;

/**
 * An edge never lowers a serial, so after a restore or an upgrade it can be ahead of the issued one.
 * It says so, and the control plane issues a higher one to every edge.
 */
export class SerialReports {
  readonly #aheadByZoneId = new Map<string, number>();
  readonly #lostKeysByZoneId = new Map<string, string>();

  noteWritten({ zone_id, serial: issued }: ZoneBody, serial: number | null): void {
    if (issued === undefined) return;
    const highest = Math.max(serial ?? 0, this.#aheadByZoneId.get(zone_id) ?? 0);
    if (highest > issued && highest <= LIMITS.highestSerial)
      this.#aheadByZoneId.set(zone_id, highest);
    else this.#aheadByZoneId.delete(zone_id);
  }

  /** A restore can also lose a DNSSEC key, which the control plane then makes again. */
  noteLostKey(zoneId: string, keyId: string): void {
    this.#lostKeysByZoneId.set(zoneId, keyId);
  }

  async run(controlPlane: ControlPlane, token: NodeToken, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const ahead = [...this.#aheadByZoneId].slice(0, LIMITS.serialsPerReport);
      const lost = [...this.#lostKeysByZoneId].slice(0, LIMITS.serialsPerReport);
      // Each is noted again for as long as the zone is refused.
      for (const [zoneId] of lost) this.#lostKeysByZoneId.delete(zoneId);
      if (ahead.length + lost.length > 0) {
        const body = {
          zones: ahead.map(([zone_id, serial]) => ({ zone_id, serial })),
          keys: lost.map(([zone_id, key_id]) => ({ zone_id, key_id })),
        };
        const call = { path: routes.reportSerials.path, token: token.value, body };
        const result = await controlPlane.post({ ...call, answer: SerialsRaised }, signal);
        if (result.kind === 'answer') this.#forget(ahead);
      }
      await pause(REPORT_EVERY_MS, signal);
    }
  }

  #forget(reported: [zoneId: string, serial: number][]): void {
    for (const [zoneId, serial] of reported) {
      if (this.#aheadByZoneId.get(zoneId) === serial) this.#aheadByZoneId.delete(zoneId);
    }
  }
}
