import { isBundle, type SettingsChange, shortName, withDefaults } from '@tidemark/contracts';
import { fullOwnerName } from '@tidemark/dns';
import { isSigned, NEVER_SIGNED, turnedOff } from '@tidemark/dnssec';
import { notFound, ProblemError } from '@tidemark/runtime';
import { whyNoAcme } from '../certificates/zone-tls.ts';
import { draftKeys } from '../dnssec/review.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { ZoneChange } from '../zones/change.ts';
import { diffRecordSets } from '../zones/diff.ts';
import type { Draft } from '../zones/drafts.ts';
import { hashOf, readContents } from '../zones/file-store.ts';
import { findVersion } from '../zones/history-store.ts';
import { readVersion } from '../zones/record-store.ts';
import { readKeyPairs } from '../zones/signing/key-store.ts';
import { readZonesBelow } from '../zones/zone-cuts.ts';
import { identifyZone, lockZoneById, type ZoneRow } from '../zones/zone-store.ts';
import { claimNewZone } from './new-zone.ts';

// A deletion is final in the log, so a restored zone is a new one with the old one's content.

/** Locks it, so that it is not forgotten meanwhile. */
export async function lockDeletedZone(
  transaction: LogTransaction,
  { actor: caller, zone: { org = '', zone } }: Pick<ZoneChange, 'actor' | 'zone'>,
): Promise<ZoneRow> {
  const found = await identifyZone(transaction, { caller, params: { org, zone } });
  if (!found.deleted) throw new ProblemError('name_taken', `${found.zone} is not deleted.`);
  const deleted = await lockZoneById(transaction, found.zone_id);
  // It may have been moved meanwhile.
  if (!deleted || deleted.org_id !== found.org_id) throw notFound('zone', zone);
  return deleted;
}

/** The deletion destroyed its certificate's key. */
function restoreSettings(transaction: LogTransaction, deleted: ZoneRow): Draft {
  const settings: SettingsChange = { ...withDefaults(deleted.settings), dnssec: 'off' };
  const canOrder = settings.tls === 'auto' && !whyNoAcme(transaction.settings);
  if (settings.tls === 'off' || canOrder) return { settings };
  return {
    settings: { ...settings, tls: 'off', force_https: false },
    notices: ["The certificate's key was destroyed with the zone, so tls is off. Upload it again."],
  };
}

/** With the same keys, since the parent may still have their DS. */
async function restoreKeys(transaction: LogTransaction, deleted: ZoneRow): Promise<Draft> {
  const { id, dnssec, settings } = deleted;
  if (!isSigned(dnssec)) return {};
  const keys = dnssec.keys.map(({ isOld: _isOld, ...key }) => key);
  const pairs = await readKeyPairs(transaction, id, keys);
  if (settings.dnssec !== 'on')
    return { dnssec: { state: turnedOff({ ...NEVER_SIGNED, keys }), pairs } };
  const notices = [
    'It is signed with the same keys. Their DS is offered again once every node has them.',
  ];
  if (dnssec.keys.some(({ isOld }) => isOld))
    notices.push('A rollover was under way, so it has both keys. Begin another to retire them.');
  return { ...draftKeys(NEVER_SIGNED, pairs), notices };
}

async function restoreContent(transaction: LogTransaction, deleted: ZoneRow): Promise<Draft> {
  const { id, name, version } = deleted;
  const sets = await readVersion(transaction, id, version);
  if (isBundle(name)) {
    const contents = await readContents(transaction, id, sets.map(hashOf));
    return { records: await diffRecordSets([], sets), contents };
  }
  // A child may have another key by now. The DS that it needs is added again for it.
  const below = await readZonesBelow(transaction, deleted, null);
  const children = new Set(below.map((child) => child.name));
  const kept = sets.filter(
    (set) => set.type !== 'DS' || !children.has(fullOwnerName(set.name, name)),
  );
  return { records: await diffRecordSets([], kept) };
}

export async function draftRestore(
  transaction: LogTransaction,
  zone: ZoneRow,
  deleted: ZoneRow,
  dryRun: boolean,
): Promise<Draft> {
  const { lastVersion, inherited } = await claimNewZone(transaction, zone, dryRun);
  const { previous_pools: pools } = await findVersion(transaction, deleted, deleted.version);
  const { settings, notices = [] } = restoreSettings(transaction, deleted);
  const signing = await restoreKeys(transaction, deleted);
  return {
    ...(await restoreContent(transaction, deleted)),
    lastVersion,
    inherited: inherited && { ...inherited, require_rollouts: deleted.require_rollouts },
    pools,
    settings: { ...settings, ...signing.settings },
    dnssec: signing.dnssec,
    isRestored: true,
    reason: `Restore ${shortName(deleted.name)}`,
    notices: [
      ...notices,
      ...(signing.notices ?? []),
      `It gets a new id. Its earlier versions stay under ${deleted.id}.`,
    ],
  };
}
