import {
  type ConfirmParent,
  type DnssecStage,
  type KeyFile,
  type KeyRole,
  routes,
} from '@tidemark/contracts';
import { isSigned, readKeyFiles, waitsOf, withRetired, type ZoneKey } from '@tidemark/dnssec';
import { invalid, ProblemError, unavailable } from '@tidemark/runtime';
import { audit } from '../audit/store.ts';
import { answerChange } from '../change-request.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Parts } from '../parts.ts';
import type { Drafter, Intent } from '../zones/change.ts';
import type { Draft } from '../zones/drafts.ts';
import { inField } from '../zones/input.ts';
import { findDnsZone, requireKind, type ZoneRow } from '../zones/zone-store.ts';
import { type Notes, readCheck } from './checks.ts';
import { beginNotes, DS_TTL_SECONDS } from './observe.ts';
import { findOwnParent } from './own-parent.ts';
import { draftKeys, draftNewKey, stateOf } from './review.ts';
import { readDnssec } from './status.ts';

function requireStage(zone: ZoneRow, action: string, allowed: DnssecStage[]): void {
  const { stage } = stateOf(zone);
  if (allowed.includes(stage)) return;
  const detail = `${zone.name} is in the stage ${stage}, and ${action} needs ${allowed.join(' or ')}.`;
  throw new ProblemError('wrong_stage', detail);
}

function drafting(reason: string | undefined, drafter: Drafter): Intent {
  return {
    kind: 'draft',
    draft: async (zone, transaction) => ({
      ...(await drafter(requireKind('dns', zone), transaction)),
      reason,
    }),
  };
}

/** A restore could bring back the earlier DS there, and could not make the imported key again. */
async function checkMayReplaceKeys(transaction: LogTransaction, zone: ZoneRow): Promise<void> {
  const { stage, retired } = stateOf(zone);
  if ((stage === 'off' || stage === 'signing') && retired.length === 0) return;
  const source = { database: transaction, settings: transaction.settings };
  const parent = await findOwnParent(source, zone);
  if (!parent) return;
  const message = `cannot replace earlier ones while the DS is kept in ${parent.name}; use dnssec rollover or dnssec=on`;
  throw invalid([{ field: 'keys', message }]);
}

async function draftImport(
  transaction: LogTransaction,
  zone: ZoneRow,
  files: KeyFile[],
): Promise<Draft> {
  const state = stateOf(zone);
  const pairs = inField('keys', () => readKeyFiles(files, zone.name));
  const added = pairs.map(({ key }) => key);
  const isKnown = ({ id }: { id: string }): boolean => state.keys.some((key) => key.id === id);
  const roleOf = ({ id, role }: ZoneKey): KeyRole => {
    const known = state.keys.find((key) => key.id === id);
    return known && known.role !== role ? 'csk' : role;
  };
  if (added.every(isKnown)) return {};
  const all = [...state.keys, ...added.filter((key) => !isKnown(key))];
  if (new Set(all.map(({ tag }) => tag)).size < all.length)
    throw invalid([
      { field: 'keys', message: 'two keys would have one tag, which some resolvers cannot take' },
    ]);
  if (all.length > MOST_KEYS)
    throw invalid(
      [{ field: 'keys', message: `a zone can have ${MOST_KEYS} at once` }],
      'limit_exceeded',
    );
  await checkMayReplaceKeys(transaction, zone);
  const notices = isSigned(state) ? [] : [MOVE_NOTICE];
  // A key goes on signing all that it did, since resolvers may not have its new partner yet.
  const kept = pairs.map((pair) => ({ ...pair, key: { ...pair.key, role: roleOf(pair.key) } }));
  return { ...draftKeys(state, kept), notices };
}

const MOST_KEYS = 6;
const MOVE_NOTICE =
  'If the zone is moving in, these must be all the keys that sign it now. Change its name servers only once every node has confirmed.';

async function confirmParent(
  transaction: LogTransaction,
  zone: ZoneRow,
  { stage, ds_ttl: dsTtlSeconds = DS_TTL_SECONDS }: ConfirmParent,
): Promise<void> {
  requireStage(zone, 'this confirmation', [stage]);
  if (!waitsOf(stage).includes('parent'))
    throw new ProblemError('wrong_stage', `In the stage ${stage}, nothing waits for the parent.`);
  const check = await readCheck(transaction, zone.id, 'FOR UPDATE');
  if (!check) throw unavailable('The database is being restored.');
  const notes = check.notes ?? (await beginNotes(transaction, zone, check));
  if (notes.isParentBehind)
    throw new ProblemError('wrong_stage', "The operator's resolvers still see other DS records.");

  const confirmed: Notes = {
    ...notes,
    progress: { ...notes.progress, parent: { sinceMs: Date.now(), dsTtlSeconds } },
    wait: undefined,
  };
  transaction.send('UPDATE dnssec_checks SET notes = $2, due_at = now() WHERE zone_id = $1', [
    zone.id,
    JSON.stringify(confirmed),
  ]);
  const details = [`stage ${stage}`, `DS TTL ${dsTtlSeconds} s`];
  audit(transaction, {
    action: 'zone.ds_confirmed',
    subject: zone.name,
    orgId: zone.org_id,
    details,
  });
}

export function addDnssecRoutes(parts: Parts): void {
  const { api, database, log, keyring } = parts;

  api.route(routes.getDnssec, async (call) =>
    readDnssec(database, keyring, await findDnsZone(database, call)),
  );

  api.route(routes.rollOverKey, (call) => {
    const intent = drafting(call.body.reason, (zone, transaction) => {
      requireStage(zone, 'a rollover', ['signed', 'awaiting_ds']);
      return draftNewKey(transaction, zone);
    });
    return answerChange(parts, call, intent);
  });

  api.route(routes.importKeys, (call) => {
    const { keys, reason } = call.body;
    return answerChange(
      parts,
      call,
      drafting(reason, (zone, transaction) => draftImport(transaction, zone, keys)),
    );
  });

  api.route(routes.abandonKey, (call) => {
    const { key_id: id, reason = `Abandon the DNSSEC key ${id}` } = call.body;
    const intent = drafting(reason, async (zone) => {
      const state = stateOf(zone);
      if (state.keys.some((key) => key.id === id))
        throw invalid([{ field: 'key_id', message: 'is not lost; a rollover replaces it' }]);
      return state.retired.includes(id) ? {} : { dnssec: { state: withRetired(state, [id]) } };
    });
    return answerChange(parts, call, intent);
  });

  api.route(routes.confirmParent, (call) =>
    log.write(call.caller, async (transaction) => {
      const zone = await findDnsZone(transaction, call, 'change');
      await confirmParent(transaction, zone, call.body);
      return readDnssec(transaction, keyring, zone);
    }),
  );
}
