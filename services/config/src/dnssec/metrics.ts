import type { Loops, Registry } from '@tidemark/runtime';
import { observeCounts } from '../database/counts.ts';
import type { Queries } from '../database/database.ts';
import { IS_RUNNING_OUT } from './checks.ts';

const HELP = {
  signature_soonest_expiry_seconds:
    'Time until a DNSSEC signature may expire on some node, by what nodes have confirmed; +Inf with none.',
  signatures_expiring: 'Signed zones with under 14 days left on some node.',
};
type Counts = Record<keyof typeof HELP, number>;

const COUNTS = `
  SELECT coalesce(extract(epoch FROM min(confirmed_until) - now())::float, 'infinity') AS signature_soonest_expiry_seconds,
    count(*) FILTER (WHERE ${IS_RUNNING_OUT}) AS signatures_expiring
  FROM dnssec_checks WHERE isfinite(confirmed_until)`;

export function observeSignatures(database: Queries, metrics: Registry, loops: Loops): void {
  const read = (): Promise<Counts[]> => database.rows(COUNTS);
  observeCounts(metrics, loops, { task: 'count signatures', help: HELP, read });
}
