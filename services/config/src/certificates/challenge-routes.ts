import { type AcmeChallenge, LIMITS, routes } from '@tidemark/contracts';
import { normaliseOwnerName } from '@tidemark/dns';
import { type Caller, canSeeOrg, canSeeZone, invalid, ProblemError } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import type { Parts } from '../parts.ts';
import { checkMayChangeRecords } from '../tokens/limits.ts';
import type { ZoneChange } from '../zones/change.ts';
import { inField } from '../zones/input.ts';
import { findOwningZone } from '../zones/zone-store.ts';
import {
  commitForAcme,
  draftWithout,
  isSameChallenge,
  present,
  type Wanted,
  whyNotServed,
} from './challenges.ts';

/** lego gives up after 30 s. */
const WAIT_MS = 25_000;

interface Target extends Pick<ZoneChange, 'actor' | 'zone'> {
  challenge: Wanted;
}

async function findTarget(
  database: Queries,
  caller: Caller,
  { fqdn, value }: AcmeChallenge,
): Promise<Target> {
  const name = fqdn.trim().toLowerCase().replace(/\.$/, '').replaceAll('\0', '').slice(-253);
  const zone = await findOwningZone(database, name);
  if (!zone || !canSeeOrg(caller, zone.org_id) || !canSeeZone(caller, zone.name)) {
    throw new ProblemError('not_found', `None of this token's zones contains ${name}.`);
  }
  if (name.includes('*')) {
    const message = "must have no `*`: a wildcard's challenge is at the name above it";
    throw invalid([{ field: 'fqdn', message }]);
  }
  const absolute = fqdn.trim().replace(/\.?$/, '.');
  const owner = inField('fqdn', () => normaliseOwnerName(absolute, zone.name));
  checkMayChangeRecords(caller, [{ name: owner, type: 'TXT' }]);
  return {
    actor: caller,
    zone: { org: zone.org_id, zone: zone.id },
    challenge: { name: owner, value },
  };
}

/** For other people's ACME clients. Some of them expect their request back as the answer. */
export function addChallengeRoutes(parts: Parts): void {
  const { api, database, held } = parts;

  api.route(routes.presentChallenge, async ({ caller, body, query, reply, endTurn }) => {
    const { challenge, ...target } = await findTarget(database, caller, body);
    const waiting = {
      wanted: [challenge],
      ignoreOffline: query.ignore_offline,
      timeoutMs: Math.min(query.wait ?? WAIT_MS, LIMITS.waitSeconds * 1000),
    };
    endTurn();
    const verdict = await held.hold(caller, reply.raw, (signal) =>
      present(parts, { ...target, ...waiting, signal }),
    );
    const why = whyNotServed(verdict);
    if (why) throw new ProblemError('not_propagated', why);
    return body;
  });

  api.route(routes.cleanUpChallenge, async ({ caller, body }) => {
    const { challenge, ...target } = await findTarget(database, caller, body);
    await commitForAcme(parts, target, async (zone) =>
      draftWithout(zone, (each) => isSameChallenge(each, challenge)),
    );
    return body;
  });
}
