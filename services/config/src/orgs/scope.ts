/** What a list is limited to. The operator's own lists have neither. */
export interface Scope {
  orgId?: string;
  zones?: string[];
}

/** For a query of the table `zones` whose first two values are a scope's. */
export const ZONE_IN_SCOPE = `($1::uuid IS NULL OR zones.org_id = $1) AND ($2::text[] IS NULL OR zones.name = ANY($2))`;
export const IS_BUNDLE = "zones.name ~ '/[^.]*$'";
export const SHORT_NAME = `CASE WHEN ${IS_BUNDLE} THEN split_part(zones.name, '/', 2) ELSE zones.name END`;
export const LIVE_IN_SCOPE = `NOT deleted AND ${ZONE_IN_SCOPE}`;

/** For the zones below the name in this parameter, as a range that an index serves. */
export function zonesBelow(parameter: string): string {
  return `reverse(name) > reverse('.' || ${parameter}) AND reverse(name) < reverse('/' || ${parameter})`;
}
