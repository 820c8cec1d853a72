import type { ChangeResult } from '@tidemark/contracts';
import { quote } from '@tidemark/dns';
import type { Caller } from '@tidemark/runtime';
import { awaitVerdict } from '../changes/await-verdict.ts';
import type { Queries } from '../database/database.ts';
import { IS_BUNDLE, ZONE_IN_SCOPE } from '../orgs/scope.ts';
import type { Parts } from '../parts.ts';
import type { VersionRow } from '../zones/history-store.ts';
import { ROOT, type Route53Api } from './api.ts';
import { Route53Error } from './errors.ts';
import type { Xml } from './xml.ts';

/** Clients poll 4 to 30 s apart, so a first answer that waits spares them that. */
const HOLD_MS = 5000;
const CHANGE_ID = /^(?:\/change\/)?(v([1-9]\d{0,8})-(\w+))$/;

interface FoundChange extends Pick<VersionRow, 'zone_id' | 'reason' | 'created_at'> {
  changeId: string;
}

function describeChange(
  { changeId, created_at, reason }: Omit<FoundChange, 'zone_id'>,
  status: 'PENDING' | 'INSYNC',
): Xml {
  const info = {
    Id: `/change/${changeId}`,
    Status: status,
    SubmittedAt: created_at.toISOString(),
    Comment: reason,
  };
  return { ChangeInfo: info };
}

/** Only `GetChange` ever says `INSYNC`. */
export function describeNewChange({ change_id }: ChangeResult, reason: string | null = null): Xml {
  return describeChange({ changeId: change_id ?? '', created_at: new Date(), reason }, 'PENDING');
}

async function findChange(database: Queries, caller: Caller, id: string): Promise<FoundChange> {
  const [, changeId = '', version, mark] = CHANGE_ID.exec(id) ?? [];
  const [row] = await database.rows<FoundChange>(
    `SELECT zone_id, reason, versions.created_at FROM zone_versions versions JOIN zones ON zones.id = zone_id
     WHERE ${ZONE_IN_SCOPE} AND NOT ${IS_BUNDLE} AND versions.version = $3 AND mark = $4`,
    [caller.orgId, caller.zones, version, mark],
  );
  if (row) return { ...row, changeId };
  if (!changeId) throw new Route53Error('NoSuchChange', `${quote(id)} is not the id of a change.`);
  // Terraform would retry `NoSuchChange` for minutes.
  const detail = `This token's zones have no change ${changeId}: a restore may have undone it, or it is no longer kept.`;
  throw new Route53Error('InvalidInput', detail);
}

export function addChangeStatusRoute(
  route53: Route53Api,
  { database, held, propagation }: Parts,
): void {
  route53.route(
    { method: 'GET', path: `${ROOT}/change/:id`, access: 'read', summary: 'GetChange' },
    async ({ caller, params, reply, endTurn }) => {
      const change = await findChange(database, caller, params.id);
      endTurn();
      const { outcome, message } = await held.hold(caller, reply.raw, (signal) =>
        awaitVerdict(
          propagation,
          { caller, zoneId: change.zone_id, changeId: change.changeId },
          HOLD_MS,
          signal,
        ),
      );
      // Route 53 has no status for a change that failed.
      if (outcome === 'superseded' || outcome === 'deleted')
        throw new Route53Error('InvalidInput', message);
      return describeChange(change, outcome === 'done' ? 'INSYNC' : 'PENDING');
    },
  );
}
