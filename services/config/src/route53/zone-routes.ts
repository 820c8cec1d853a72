import type { Authority } from '@tidemark/contracts';
import { isSigned } from '@tidemark/dnssec';
import { IS_BUNDLE, LIVE_IN_SCOPE } from '../orgs/scope.ts';
import type { Parts } from '../parts.ts';
import { auditAnnotation } from '../zones/audit-entries.ts';
import { requireAuthority } from '../zones/authority.ts';
import { inField } from '../zones/input.ts';
import { identifyZone } from '../zones/zone-store.ts';
import { ROOT, type Route53Api } from './api.ts';
import { describeNewChange } from './change-status.ts';
import { Route53Error } from './errors.ts';
import {
  annotate,
  describeHostedZone,
  findZoneByHostedId,
  type HostedZone,
  listHostedZones,
  readHostedZone,
  referenceTo,
} from './hosted-zones.ts';
import { hostedZoneIdOf } from './ids.ts';
import { readName, writeName } from './notation.ts';
import * as requests from './requests.ts';
import type { Xml } from './xml.ts';

const ZONES = `${ROOT}/hostedzone` as const;
export const ZONE = `${ZONES}/:id` as const;

function describeWithServers(zone: HostedZone, { nameservers }: Authority): Xml {
  const id = zone.delegation_set_id && `/delegationset/${zone.delegation_set_id}`;
  return {
    HostedZone: describeHostedZone(zone),
    DelegationSet: { Id: id, NameServers: { NameServer: nameservers } },
  };
}

function describePage(zones: HostedZone[], limit: number): Xml {
  return {
    HostedZones: { HostedZone: zones.slice(0, limit).map(describeHostedZone) },
    IsTruncated: zones.length > limit,
    MaxItems: limit,
  };
}

export function addZoneReadRoutes(route53: Route53Api, { database, settings }: Parts): void {
  const read = { method: 'GET', access: 'read' } as const;

  route53.route({ ...read, path: ZONE, summary: 'GetHostedZone' }, async ({ caller, params }) => {
    const { id } = await findZoneByHostedId(database, caller, params.id);
    return describeWithServers(
      await readHostedZone(database, id),
      await requireAuthority(database, settings),
    );
  });

  route53.route(
    { ...read, path: `${ZONE}/dnssec`, summary: 'GetDNSSEC' },
    async ({ caller, params }) => {
      const { dnssec } = await findZoneByHostedId(database, caller, params.id);
      return {
        Status: { ServeSignature: isSigned(dnssec) ? 'SIGNING' : 'NOT_SIGNING' },
        KeySigningKeys: {},
      };
    },
  );

  route53.route(
    { ...read, path: ZONES, summary: 'ListHostedZones', query: requests.ListHostedZones },
    async ({ caller, query }) => {
      const { marker, maxitems: limit, delegationsetid: delegationSetId } = query;
      if (query.hostedzonetype) return describePage([], limit);
      // The zone may have been deleted since the last page.
      const first = marker
        ? await identifyZone(database, { caller, params: referenceTo(caller, marker) })
        : null;
      const zones = await listHostedZones(database, caller, {
        fromName: first?.zone ?? '',
        limit,
        delegationSetId,
      });
      const next = zones[limit];
      return {
        ...describePage(zones, limit),
        Marker: marker,
        NextMarker: next && hostedZoneIdOf(next.id),
      };
    },
  );

  route53.route(
    {
      ...read,
      path: `${ROOT}/hostedzonesbyname`,
      summary: 'ListHostedZonesByName',
      query: requests.ListHostedZonesByName,
    },
    async ({ caller, query: { dnsname, hostedzoneid, maxitems: limit } }) => {
      const fromName = dnsname ? inField('dnsname', () => readName(dnsname)) : '';
      const zones = await listHostedZones(database, caller, { fromName, limit });
      const next = zones[limit];
      return {
        ...describePage(zones, limit),
        DNSName: dnsname,
        HostedZoneId: hostedzoneid,
        NextDNSName: next && writeName(next.name),
        NextHostedZoneId: next && hostedZoneIdOf(next.id),
      };
    },
  );

  route53.route(
    { ...read, path: `${ROOT}/hostedzonecount`, summary: 'GetHostedZoneCount' },
    async ({ caller }) => {
      const sql = `SELECT count(*) FROM zones WHERE ${LIVE_IN_SCOPE} AND NOT ${IS_BUNDLE}`;
      const [row] = await database.rows<{ count: number }>(sql, [caller.orgId, caller.zones]);
      return { HostedZoneCount: row?.count };
    },
  );
}

export function addZoneChangeRoutes(
  route53: Route53Api,
  { database, log, settings, changeZone }: Parts,
): void {
  const write = { method: 'POST', access: 'write', needsWhole: 'zone' } as const;

  route53.route(
    {
      ...write,
      path: ZONES,
      summary: 'CreateHostedZone',
      body: requests.CreateHostedZone,
      status: 201,
    },
    async ({ caller, body, idempotency, reply }) => {
      const authority = await requireAuthority(database, settings);
      const { CallerReference: caller_reference, DelegationSetId: delegation_set_id } = body;
      const comment = body.HostedZoneConfig.Comment;
      const pools = delegation_set_id?.toLowerCase().split(',');
      const zone = { org: caller.orgId ?? '', zone: inField('Name', () => readName(body.Name)) };
      const result = await log.write(caller, async (within) => {
        const intent = { kind: 'create', pools, reason: comment } as const;
        const created = await changeZone({ actor: caller, zone, intent, idempotency, within });
        annotate(within, created.zone_id, { caller_reference, delegation_set_id, comment });
        return created;
      });
      reply.header('location', `${ZONES}/${hostedZoneIdOf(result.zone_id)}`);
      const created = await readHostedZone(database, result.zone_id);
      return { ...describeWithServers(created, authority), ...describeNewChange(result) };
    },
  );

  route53.route(
    {
      ...write,
      path: ZONE,
      summary: 'UpdateHostedZoneComment',
      body: requests.UpdateHostedZoneComment,
    },
    ({ caller, params, body }) =>
      log.write(caller, async (transaction) => {
        const zone = await findZoneByHostedId(transaction, caller, params.id, 'change');
        annotate(transaction, zone.id, { comment: body.Comment });
        auditAnnotation(transaction, zone, 'comment');
        return { HostedZone: describeHostedZone(await readHostedZone(transaction, zone.id)) };
      }),
  );

  route53.route(
    { ...write, method: 'DELETE', path: ZONE, summary: 'DeleteHostedZone' },
    ({ caller, params }) =>
      log.write(caller, async (within) => {
        const { id } = await findZoneByHostedId(within, caller, params.id, 'change');
        const { name, set_count, has_own_nameservers } = await readHostedZone(within, id);
        if (set_count > Number(has_own_nameservers)) {
          const detail = `${name} has records besides its SOA and NS, so it cannot be deleted.`;
          throw new Route53Error('HostedZoneNotEmpty', detail);
        }
        const zone = referenceTo(caller, params.id);
        return describeNewChange(
          await changeZone({ actor: caller, zone, intent: { kind: 'delete' }, within }),
        );
      }),
  );
}
