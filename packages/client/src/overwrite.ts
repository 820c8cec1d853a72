import type { Overwrite, Propagation } from '@tidemark/contracts';
import { TidemarkError } from './error.ts';
import type { AttemptOptions, RouteCaller } from './route-types.ts';

export type OverwrittenBy = Overwrite['overwritten_by'];

/** For a wait that is done: the later version, if any, that changed the same thing by hand. */
export async function findOverwrite(
  client: RouteCaller,
  org: string,
  { zone_id: zone, version, desired_version, outcome }: Propagation,
  attempt: AttemptOptions,
): Promise<OverwrittenBy> {
  if (outcome !== 'done' || desired_version === version) return null;
  try {
    const params = { org, zone, version };
    return (await client.call('getOverwrite', { params, ...attempt })).overwritten_by;
  } catch (error) {
    // The version is no longer kept, or the server is 0.1.0.
    if (error instanceof TidemarkError && error.code === 'not_found') return null;
    throw error;
  }
}
