import { type Dnssec, type DnssecStage, listSome } from '@tidemark/contracts';
import { spellSignedValue } from '@tidemark/dns';
import { algorithmOf, waitsOf } from '@tidemark/dnssec';
import type { Queries } from '../database/database.ts';
import type { Keyring } from '../keyring.ts';
import { readSigning } from '../zones/signing/signed-store.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { type Notes, readCheck } from './checks.ts';
import { offeredDs } from './delegations.ts';
import { readFault } from './faults.ts';
import { stateOf } from './review.ts';

const STAGES: Record<DnssecStage, string> = {
  off: 'The zone is not signed.',
  signing: 'The zone is signed, but a new DS is not safe yet.',
  awaiting_ds: 'The zone is signed everywhere, and its DS is safe to add.',
  signed: 'The zone is signed, and the parent has its DS.',
  publishing_key: 'A new key signs beside the old one, but its DS is not safe yet.',
  replacing_ds: 'The new key is everywhere, and its DS can replace the old one.',
  removing_key: 'The old key is withdrawn.',
  removing_ds: 'The zone stays signed until the parent has no DS.',
  unsigning: 'The signatures are withdrawn.',
};

function describeNodes(nodes: Notes['nodes']): string {
  if (nodes?.unable.length)
    return `It waits for ${listSome(nodes.unable)}, which cannot serve a signed zone: upgrade the agent, or give it zone files.`;
  if (nodes?.behind.length) return `It waits for ${listSome(nodes.behind)}.`;
  return nodes ? 'It waits for a node to serve the zone.' : 'It waits for every node.';
}

function describeParent({ name }: ZoneRow, stage: DnssecStage, witness: Notes['witness']): string {
  if (witness === 'own_zone')
    return 'It waits for the nodes of the parent, whose DS is kept for you.';
  const verb = { removing_ds: 'Remove', replacing_ds: 'Replace' }[stage as string] ?? 'Add';
  const then = witness
    ? 'The resolvers will tell when that is done.'
    : `Once the parent's answers show that, run: dnssec confirm ${name}`;
  return `${verb} the DS at the registrar. ${then}`;
}

export async function readDnssec(
  database: Queries,
  keyring: Keyring,
  zone: ZoneRow,
): Promise<Dnssec> {
  const { stage, keys } = stateOf(zone);
  const [check, signing, error] = await Promise.all([
    readCheck(database, zone.id),
    readSigning(database, zone.id, zone.serial),
    readFault(database, keyring, zone.id),
  ]);
  const notes = check?.notes?.stage === stage ? check.notes : undefined;
  const waiting_for = notes?.wait?.for ?? waitsOf(stage)[0] ?? null;
  const until = notes?.wait?.untilMs ? new Date(notes.wait.untilMs).toISOString() : null;
  const next = {
    nodes: describeNodes(notes?.nodes),
    ttl: `It waits until ${until}, when resolvers have dropped the earlier answers.`,
    parent: describeParent(zone, stage, notes?.witness),
    ds_ttl: `It waits until ${until}, when resolvers have dropped the old DS.`,
  };
  return {
    zone_id: zone.id,
    zone: zone.name,
    stage,
    message: waiting_for ? `${STAGES[stage]} ${next[waiting_for]}` : STAGES[stage],
    waiting_for,
    until,
    ds: offeredDs(zone),
    keys: keys.map(({ id, tag, algorithm, role, isOld = false, dnskey }) => ({
      id,
      tag,
      algorithm: algorithmOf(algorithm).name,
      role,
      is_old: isOld,
      dnskey: spellSignedValue('DNSKEY', dnskey),
    })),
    valid_until: signing ? new Date(signing.expires * 1000).toISOString() : null,
    confirmed_until: signing && check ? check.confirmed_until.toISOString() : null,
    error,
  };
}
