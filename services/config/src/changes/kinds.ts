import { isBundle } from '@tidemark/contracts';
import { invalid } from '@tidemark/runtime';
import type { Intent } from '../zones/change.ts';
import { describeKind, requireKind, type ZoneRow } from '../zones/zone-store.ts';

type Fields = Extract<Intent, { kind: 'create' | 'edit' }>;

function findDnsField(intent: Fields): string | undefined {
  if (intent.records) return 'records';
  if (intent.kind === 'edit' && intent.changes?.length) return 'changes';
  if (intent.serialAbove !== undefined) return 'serial_above';
  return Object.keys(intent.settings ?? {}).length > 0 ? 'settings' : undefined;
}

/** Refuses what a caller asks of the wrong kind of zone. */
export function checkKind(zone: ZoneRow, intent: Intent): void {
  if (['rollback', 'delete', 'restore'].includes(intent.kind)) return;
  if (intent.kind !== 'create' && intent.kind !== 'edit') {
    requireKind('dns', zone);
    return;
  }
  const field = isBundle(zone.name) ? findDnsField(intent) : intent.files && 'files';
  if (field) throw invalid([{ field, message: describeKind(zone) }]);
}
