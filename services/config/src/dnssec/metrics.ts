import { type Loops, observe, type Registry } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { IS_RUNNING_OUT } from './checks.ts';

const COUNT_EVERY_MS = 10_000;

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

/** Counted in the background, so that a scrape never waits for Postgres. */
export function observeSignatures(database: Queries, metrics: Registry, loops: Loops): void {
  let counts: Counts | undefined;
  loops.start({ task: 'count signatures', everyMs: COUNT_EVERY_MS }, async () => {
    [counts] = await database.rows<Counts>(COUNTS);
  });
  for (const name of Object.keys(HELP) as (keyof Counts)[]) {
    observe(metrics, `tidemark_${name}`, HELP[name], () => counts?.[name] ?? Number.NaN);
  }
}
