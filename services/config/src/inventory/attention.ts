import { ATTENTION_ITEMS, type Attention, routes, type ZoneProgress } from '@tidemark/contracts';
import { IS_EXPIRING } from '../certificates/store.ts';
import { IS_RUNNING_OUT } from '../dnssec/checks.ts';
import { faultExpression } from '../dnssec/faults.ts';
import { LIVE_IN_SCOPE, type Scope, SHORT_NAME, ZONE_IN_SCOPE } from '../orgs/scope.ts';
import { scopeOf } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { listPools } from './zone-lists.ts';

type Item<List extends Exclude<keyof Attention, 'is_partial'>> = Attention[List]['items'][number];

const OWNER = `zones.id AS zone_id, ${SHORT_NAME} AS zone, zones.org_id,
  (SELECT name FROM orgs WHERE id = zones.org_id) AS org`;

const ROLLOUTS = `
  SELECT ${OWNER}, rollouts.id, entry->>'state' AS state, entry->>'why' AS why,
    to_timestamp((entry->'started'->>'atMs')::bigint / 1000) AS created_at
  FROM rollouts JOIN zones ON zones.id = zone_id
  WHERE finished_at IS NULL AND ${ZONE_IN_SCOPE} ORDER BY started_revision LIMIT $3`;

const CERTIFICATES = `
  SELECT ${OWNER}, not_after, CASE WHEN settings->>'tls' = 'auto' THEN error END AS error
  FROM zones
  LEFT JOIN certificates ON certificates.zone_id = zones.id AND certificates.id = certificate_id
  LEFT JOIN issuances ON issuances.zone_id = zones.id
  WHERE ${LIVE_IN_SCOPE} AND settings->>'tls' <> 'off'
    AND (${IS_EXPIRING} OR settings->>'tls' = 'auto' AND error IS NOT NULL)
  ORDER BY not_after, zones.name LIMIT $3`;

const SIGNATURES = `
  SELECT ${OWNER}, nullif(confirmed_until, 'infinity') AS expires_at, fault AS error
  FROM dnssec_checks JOIN zones ON zones.id = zone_id, LATERAL (SELECT ${faultExpression('$4')} AS fault OFFSET 0) found
  WHERE ${LIVE_IN_SCOPE} AND (${IS_RUNNING_OUT} OR fault IS NOT NULL)
  ORDER BY confirmed_until, zones.name LIMIT $3`;

const UNKNOWN = { items: [], more: true };

function firstOf<Row>(rows: Row[]): { items: Row[]; more: boolean } {
  return { items: rows.slice(0, ATTENTION_ITEMS), more: rows.length > ATTENTION_ITEMS };
}

async function readAttention(
  { database, propagation, keyring }: Parts,
  scope: Scope,
): Promise<Attention> {
  const limit = ATTENTION_ITEMS + 1;
  const values = [scope.orgId, scope.zones, limit];
  const ownPools = scope.orgId ? await listPools(database, scope) : undefined;
  const pools = ownPools?.filter(({ zones }) => zones > 0).map(({ name }) => name);
  const states: ZoneProgress['state'][] = ['stuck', 'unserved'];
  // Their times are dates until the answer is written as JSON.
  const [stuck, nodes, rollouts, certificates, signatures] = await Promise.all([
    propagation
      .ask('zones-behind', { ...scope, states, after: '', limit: ATTENTION_ITEMS })
      .catch(() => null),
    propagation.ask('sick-nodes', { pools, limit }).catch(() => null),
    database.rows<Item<'rollouts'>>(ROLLOUTS, values),
    database.rows<Item<'certificates'>>(CERTIFICATES, values),
    database.rows<Item<'signatures'>>(SIGNATURES, [...values, keyring.ids]),
  ]);
  const stored = {
    rollouts: firstOf(rollouts),
    certificates: firstOf(certificates),
    signatures: firstOf(signatures),
  };
  if (!stuck || !nodes) return { is_partial: true, zones: UNKNOWN, nodes: UNKNOWN, ...stored };

  const zones = stuck.items.map(({ progress, ...owner }) => ({
    ...owner,
    why: progress.why ?? '',
    nodes: progress.nodes ?? [],
  }));
  return {
    is_partial: false,
    zones: { items: zones, more: stuck.next !== null },
    nodes: firstOf(nodes),
    ...stored,
  };
}

export function addAttentionRoutes(parts: Parts): void {
  parts.api.route([routes.getAttention, routes.getOrgAttention], async (call) =>
    readAttention(parts, await scopeOf(parts.database, call)),
  );
}
