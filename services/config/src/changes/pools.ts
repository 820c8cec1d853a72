import { LIMITS, listSome } from '@tidemark/contracts';
import { invalid, ProblemError } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { unknownPools } from '../nodes/store.ts';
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

export async function checkPools(database: Queries, pools: string[]): Promise<void> {
  const errors = (await unknownPools(database, pools)).map((pool) => ({
    field: 'pools',
    message: `unknown pool "${pool}": a pool exists once a node is in it`,
  }));
  if (errors.length > 0) throw invalid(errors, 'unknown_pool');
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
