import { ignoreStatus, type TidemarkClient } from '@tidemark/client';
import {
  type ChangeResult,
  DEFAULT_SETTINGS,
  type RecordEdit,
  type RecordSetInput,
} from '@tidemark/contracts';

interface OpeningState {
  name: string;
  pools: string[];
  origin?: string | null;
  records: RecordSetInput[];
}

/** Puts a zone in its initial state, even if an earlier run has changed it. */
export async function resetZone(
  client: TidemarkClient,
  org: string,
  { name, pools, origin, records }: OpeningState,
): Promise<ChangeResult> {
  const settings = { ...DEFAULT_SETTINGS, origin };
  const common = { pools, settings, reason: 'Set up the demo' };
  const created = await client
    .call('createZone', { params: { org }, body: { ...common, name, records } })
    .catch(ignoreStatus(409));
  if (created !== null) return created;

  const changes = records.map((record): RecordEdit => ({ op: 'set', ...record }));
  return client.call('changeZone', {
    params: { org, zone: name },
    body: { ...common, changes, now: true },
  });
}
