import { routes } from '@tidemark/contracts';
import { renderZoneFile } from '@tidemark/dns';
import { type Caller, notFound } from '@tidemark/runtime';
import type { FastifyReply } from 'fastify';
import { findOrg } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { describeVersion, findVersion, listVersions } from './history-store.ts';
import { normaliseKey } from './input.ts';
import { findOverwrite } from './overwrites.ts';
import { listRecordSets, readRecordSetsAt, readVersion } from './record-store.ts';
import { findZone, listZones, toZone, type ZoneRow } from './zone-store.ts';

interface ZoneCall {
  caller: Caller;
  params: { org: string; zone: string };
  reply: FastifyReply;
}

export function addReadRoutes({ api, database }: Parts): void {
  async function zoneOf(call: ZoneCall, purpose?: 'history'): Promise<ZoneRow> {
    const org = await findOrg(database, call.caller, call.params.org);
    const zone = await findZone(database, org, call.params.zone, purpose);
    call.reply.header('etag', `"${zone.version}"`);
    return zone;
  }

  api.route(routes.listZones, async ({ caller, params, query }) =>
    listZones(database, await findOrg(database, caller, params.org), query),
  );

  api.route(routes.getZone, async (call) => toZone(await zoneOf(call)));

  api.route(routes.listRecords, async (call) =>
    listRecordSets(database, (await zoneOf(call)).id, call.query),
  );

  api.route(routes.getRecordSet, async (call) => {
    const zone = await zoneOf(call);
    const { name, type } = normaliseKey(call.params, zone.name);
    const atName = await readRecordSetsAt(database, zone.id, [name]);
    const set = atName.find((candidate) => candidate.type === type);
    if (!set) throw notFound('record set', `${name}/${type}`);
    return set;
  });

  api.route(routes.exportZoneFile, async (call) => {
    const { id, name, version } = await zoneOf(call);
    const records = await readVersion(database, id, version);
    const wantsPlainText = call.request.headers.accept?.startsWith('text/plain');
    call.reply.type(`${wantsPlainText ? 'text/plain' : 'text/dns'}; charset=utf-8`);
    call.reply.header('x-content-type-options', 'nosniff');
    return renderZoneFile({ name, version, records });
  });

  api.route(routes.listVersions, async (call) =>
    listVersions(database, await zoneOf(call, 'history'), call.query),
  );

  api.route(routes.getVersion, async (call) => {
    const zone = await zoneOf(call, 'history');
    const row = await findVersion(database, zone, call.params.version);
    return describeVersion(database, zone, row, null);
  });

  api.route(routes.getOverwrite, async (call) => {
    const zone = await zoneOf(call, 'history');
    return findOverwrite(database, zone, await findVersion(database, zone, call.params.version));
  });
}
