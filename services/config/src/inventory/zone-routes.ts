import { Readable } from 'node:stream';
import { routes } from '@tidemark/contracts';
import { notFound } from '@tidemark/runtime';
import type { FastifyReply } from 'fastify';
import type { Parts } from '../parts.ts';
import { renderZoneFile } from '../zones/export.ts';
import {
  describeVersion,
  findChangeId,
  findVersion,
  listVersions,
} from '../zones/history-store.ts';
import { normaliseKey } from '../zones/input.ts';
import { findOverwrite } from '../zones/overwrites.ts';
import { listRecordDiffs, listRecordSets } from '../zones/record-pages.ts';
import { readRecordSet } from '../zones/record-store.ts';
import {
  findZone,
  requireKind,
  toZone,
  type ZoneReference,
  type ZoneRow,
} from '../zones/zone-store.ts';

type ZoneCall = ZoneReference & { reply: FastifyReply };

export function addReadRoutes({ api, admission, database }: Parts): void {
  async function zoneOf(call: ZoneCall, purpose?: 'history'): Promise<ZoneRow> {
    const zone = await findZone(database, call, purpose);
    call.reply.header('etag', `"${zone.version}"`);
    return zone;
  }

  api.route(routes.getZone, async (call) => {
    const zone = await zoneOf(call);
    return { ...toZone(zone), change_id: await findChangeId(database, zone.id, zone.version) };
  });

  api.route(routes.listRecords, async (call) => {
    const zone = requireKind('dns', await zoneOf(call));
    return listRecordSets(database, zone, call.query);
  });

  api.route(routes.getRecordSet, async (call) => {
    const zone = requireKind('dns', await zoneOf(call));
    const { name, type } = normaliseKey(call.params, zone.name);
    const set = await readRecordSet(database, zone.id, { name, type });
    if (!set) throw notFound('record set', `${name}/${type}`);
    return set;
  });

  api.route(routes.exportZoneFile, async (call) => {
    const zone = requireKind('dns', await zoneOf(call));
    const wantsPlainText = call.request.headers.accept?.startsWith('text/plain');
    call.reply.type(`${wantsPlainText ? 'text/plain' : 'text/dns'}; charset=utf-8`);
    call.reply.header('x-content-type-options', 'nosniff');
    call.endTurn();
    const chunks = admission.inTurns(call.caller, renderZoneFile(database, zone));
    // A stream, since a file can be 128 MB. A failure partway breaks the connection.
    return call.reply.send(Readable.from(chunks, { objectMode: false }));
  });

  api.route(routes.listVersions, async (call) =>
    listVersions(database, await zoneOf(call, 'history'), call.query),
  );

  api.route(routes.getVersion, async (call) => {
    const zone = await zoneOf(call, 'history');
    const row = await findVersion(database, zone, call.params.version);
    return describeVersion(database, zone, row);
  });

  api.route(routes.listVersionDiff, async (call) => {
    const zone = requireKind('dns', await zoneOf(call, 'history'));
    const { version } = await findVersion(database, zone, call.params.version);
    return listRecordDiffs(database, zone.id, version, call.query);
  });

  api.route(routes.getOverwrite, async (call) => {
    const zone = await zoneOf(call, 'history');
    const { version } = await findVersion(database, zone, call.params.version);
    const { mark } = await findVersion(database, zone, zone.version);
    return findOverwrite(database, {
      latest: { zoneId: zone.id, version: zone.version, mark },
      version,
    });
  });
}
