import type { Check, CheckInput } from '@tidemark/contracts';
import { normaliseZoneName, selfAndParents } from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { inField } from '../zones/input.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

/** As in DNS, a host belongs to the most specific zone that contains it. */
async function isOwnHost(database: Queries, zone: ZoneRow, host: string): Promise<boolean> {
  if (host !== zone.name && !host.endsWith(`.${zone.name}`)) return false;
  const below = selfAndParents(host).filter((name) => name.length > zone.name.length);
  const sql = 'SELECT FROM zones WHERE NOT deleted AND name = ANY($1)';
  return (await database.rows(sql, [below])).length === 0;
}

/** The given checks in their full form or, without any, the default one. */
export async function resolveChecks(
  database: Queries,
  zone: ZoneRow,
  given: CheckInput[],
): Promise<Check[]> {
  if (given.length === 0) return [{ host: zone.name, path: '/', status: null, compare: true }];
  const checks: Check[] = [];
  for (const [place, { host: typed = zone.name, path, status = null }] of given.entries()) {
    const field = `checks[${place}].host`;
    const host = inField(field, () => normaliseZoneName(typed));
    if (!(await isOwnHost(database, zone, host))) {
      throw invalid([{ field, message: `${host} is not a host of the zone ${zone.name}` }]);
    }
    checks.push({ host, path, status, compare: false });
  }
  return checks;
}
