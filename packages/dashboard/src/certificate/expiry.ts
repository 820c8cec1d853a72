import type { Certificate } from '@tidemark/contracts';
import { count } from '@tidemark/contracts';

const DAY_MS = 86_400_000;
const NEAR_MS = 14 * DAY_MS;

export interface Expiry {
  state: 'valid' | 'near' | 'expired';
  label: string;
}

/** Near is what the alert calls expiring, so a renewed certificate that lives a week is not always near. */
export function expiryOf(
  { not_before, not_after }: Pick<Certificate, 'not_before' | 'not_after'>,
  nowMs: number,
  isRenewed: boolean,
): Expiry {
  const leftMs = Date.parse(not_after) - nowMs;
  if (leftMs < 0) return { state: 'expired', label: 'Expired' };
  const lifeMs = Date.parse(not_after) - Date.parse(not_before);
  const days = Math.floor(leftMs / DAY_MS);
  return {
    state: leftMs < NEAR_MS && (!isRenewed || leftMs < lifeMs / 4) ? 'near' : 'valid',
    label: days === 0 ? 'Under a day left' : `${count(days, 'day')} left`,
  };
}
