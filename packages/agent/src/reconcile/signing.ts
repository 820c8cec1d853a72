import type { ZoneBody } from '@tidemark/contracts';
import { nowSeconds } from '@tidemark/dns-transport';
import { putOff } from '../edges/driver.ts';
import { isSignedBody } from '../edges/zone-text.ts';
import type { SerialReports } from '../poll/serial-reports.ts';

/** Why a body would break validation, or could not be seen to be loaded. The control plane is told what it can mend. */
export function findSigningFault(
  desired: ZoneBody,
  good: ZoneBody | null,
  reports: Pick<SerialReports, 'noteWritten' | 'noteLostKey'>,
): string | null {
  const { keys = [], retired = [], expires = Infinity } = desired.dnssec ?? {};
  if (expires < nowSeconds()) return 'its DNSSEC signatures have expired';
  if (good?.zone_id !== desired.zone_id) return null;

  const lost = good.dnssec?.keys.find((id) => !keys.includes(id) && !retired.includes(id));
  if (lost) {
    reports.noteLostKey(desired.zone_id, lost);
    return `it would drop the DNSSEC key ${lost}, which resolvers may need; if a restore has lost an imported key, import it again, or use \`dnssec abandon\``;
  }
  // It comes with the same serial to a node that has just learnt DNSSEC.
  if (!isSignedBody(desired) || isSignedBody(good) || desired.serial !== good.serial) return null;
  reports.noteWritten(desired, (desired.serial ?? 0) + 1);
  return putOff('the signed zone needs a new serial');
}
