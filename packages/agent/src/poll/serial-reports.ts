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

  noteWritten(zone: ZoneBody, serial: number | null): void {
    const isAhead = serial !== null && zone.serial !== undefined && serial > zone.serial;
    if (isAhead && serial <= LIMITS.highestSerial) this.#aheadByZoneId.set(zone.zone_id, serial);
    else this.#aheadByZoneId.delete(zone.zone_id);
  }

  async run(controlPlane: ControlPlane, token: NodeToken, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const ahead = [...this.#aheadByZoneId].slice(0, LIMITS.serialsPerReport);
      if (ahead.length > 0) {
        const body = { zones: ahead.map(([zone_id, serial]) => ({ zone_id, serial })) };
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
