import { DEFAULT_POOL, LIMITS, listSome, shortName } from '@tidemark/contracts';
import { invalid, ProblemError } from '@tidemark/runtime';
import type { LogTransaction } from '../log/log-writer.ts';
import { findMissingPools } from '../nodes/store.ts';
import { lockOrgPools } from '../orgs/store.ts';
import type { Draft } from '../zones/drafts.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

export function poolsAfter(zone: ZoneRow, draft: Draft): string[] {
  const { add_pools: added = [], remove_pools: removed = [] } = draft;
  if (draft.pools && added.length + removed.length > 0) {
    throw invalid([{ field: 'pools', message: 'cannot go with pools to add or remove' }]);
  }
  const both = added.find((pool) => removed.includes(pool));
  if (both) throw invalid([{ field: 'pools', message: `${both} is both added and removed` }]);

  const pools = new Set([...(draft.pools ?? zone.pools), ...added]);
  for (const pool of removed) pools.delete(pool);
  if (pools.size <= LIMITS.poolsPerZone) return [...pools].sort();
  const message = `a zone can be in ${LIMITS.poolsPerZone} at most`;
  throw invalid([{ field: 'pools', message }], 'limit_exceeded');
}

/** A pool that the organisation may not use looks the same, whether it exists or not. */
export async function checkPoolsAllowed(
  transaction: LogTransaction,
  { org_id, name }: ZoneRow,
  pools: string[],
): Promise<void> {
  if (pools.length === 0) return;
  const allowed = await lockOrgPools(transaction, org_id);
  const other = allowed && pools.find((pool) => !allowed.includes(pool));
  if (!other) return;
  const fault =
    transaction.actor.role === 'operator'
      ? `${shortName(name)} cannot be in "${other}"`
      : `unknown pool "${other}"`;
  const message = `${fault}: the organisation has ${listSome(allowed) || 'none'}`;
  throw invalid([{ field: 'pools', message }], 'unknown_pool');
}

/** For a new zone that names none. */
export async function defaultPools(transaction: LogTransaction, orgId: string): Promise<string[]> {
  const allowed = await lockOrgPools(transaction, orgId);
  if (!allowed || allowed.includes(DEFAULT_POOL)) return [DEFAULT_POOL];
  const missing = await findMissingPools(transaction, allowed);
  return allowed.filter((pool) => !missing.includes(pool));
}

/** Whoever undoes a record seldom means to leave a region too. Returns the notices. */
export function checkPoolsKept(
  zone: ZoneRow,
  rollback: Draft,
  { force, dryRun }: { force?: boolean; dryRun: boolean },
): string[] {
  const dropped = zone.pools.filter((pool) => !rollback.pools?.includes(pool));
  if (dropped.length === 0) return [];
  const loss = `This rollback takes ${zone.name} out of ${listSome(dropped)}, whose nodes will stop serving it.`;
  if (force) return [loss];
  const refusal = `${loss} That needs --force (force: true).`;
  // A dry run only warns, so that the caller can see the diff before deciding to force it.
  if (dryRun) return [refusal];
  throw new ProblemError('force_required', refusal);
}
