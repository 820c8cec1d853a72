import type { RecordSet, ZoneCut } from '@tidemark/contracts';
import { fullOwnerName, ownerNameOf, type RecordKey, selfAndParents } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { eachOf, prepared } from '../database/prepared.ts';
import { zonesBelow } from '../orgs/scope.ts';
import type { ZoneRow } from './zone-store.ts';

/** The names whose sets can decide the answer for these: their own, those above, and wildcards. */
export function decidingNames(names: string[]): string[] {
  const above = names.flatMap(selfAndParents);
  return [...new Set(['@', '*', ...above, ...above.map((name) => `*.${name}`)])];
}

type ZonePlace = Pick<ZoneRow, 'org_id' | 'name' | 'pools'>;

/** The zones below this one, among the relative `names` if given. */
export async function readZonesBelow(
  database: Queries,
  zone: ZonePlace,
  names: string[] | null,
): Promise<ZonePlace[]> {
  const suffix = `.${zone.name}`;
  // By name alone, which has one fitting index whatever Postgres believes of the table.
  const sql = names
    ? prepared(`SELECT name, org_id, pools FROM ${eachOf('$1')} wanted,
        LATERAL (SELECT * FROM zones WHERE NOT deleted AND name = wanted OFFSET 0) zones`)
    : `SELECT name, org_id, pools FROM zones
       WHERE NOT deleted AND ${zonesBelow('$1')}`;
  const wanted = names
    ?.map((name) => fullOwnerName(name, zone.name))
    .filter((name) => name.endsWith(suffix));
  if (wanted?.length === 0) return [];
  return database.rows(sql, [wanted ?? zone.name]);
}

/** The relative names of those that are the organisation's, and on some of this zone's nodes. */
export function childZonesAmong(below: ZonePlace[], zone: ZonePlace): string[] {
  return below
    .filter(
      ({ org_id, pools }) =>
        org_id === zone.org_id && pools.some((pool) => zone.pools.includes(pool)),
    )
    .map(({ name }) => ownerNameOf(name, zone.name));
}

/** Where a zone's authority ends: at its delegations, and at child zones on the same nodes. */
export class ZoneCuts {
  readonly #zoneName: string;
  readonly #childZones: Set<string>;
  readonly #delegations: Set<string>;
  readonly #nameservers: Set<string>;

  constructor(zoneName: string, sets: RecordSet[], childZones: string[]) {
    const delegations = sets.filter(({ name, type }) => type === 'NS' && name !== '@');
    this.#zoneName = zoneName;
    this.#childZones = new Set(childZones);
    this.#delegations = new Set(delegations.map(({ name }) => name));
    this.#nameservers = new Set(delegations.flatMap(({ content }) => content));
  }

  get isEmpty(): boolean {
    return this.#childZones.size + this.#delegations.size === 0;
  }

  /** Null where the zone itself answers, as it does for the DS record of a cut. */
  above({ name, type }: RecordKey): ZoneCut | null {
    const names = selfAndParents(name).slice(type === 'DS' ? 1 : 0);
    const childZone = names.find((each) => this.#childZones.has(each));
    const cut = childZone ?? names.findLast((each) => this.#delegations.has(each));
    if (cut === undefined) return null;
    return { kind: childZone ? 'zone' : 'delegation', name: fullOwnerName(cut, this.#zoneName) };
  }

  /** A delegation's own NS records and their glue belong below the cut. */
  isReferral({ name, type }: RecordKey): boolean {
    const delegation = selfAndParents(name).findLast((each) => this.#delegations.has(each));
    if (type === 'NS') return name === delegation;
    const isAddress = type === 'A' || type === 'AAAA';
    const isServer = this.#nameservers.has(`${fullOwnerName(name, this.#zoneName)}.`);
    return delegation !== undefined && isAddress && isServer;
  }

  hiding(key: RecordKey): ZoneCut | null {
    const cut = this.above(key);
    return cut && !this.isReferral(key) ? cut : null;
  }
}
