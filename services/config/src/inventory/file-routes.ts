import { parseFileValue, type RecordSet, routes } from '@tidemark/contracts';
import { notFound } from '@tidemark/runtime';
import type { FastifyReply } from 'fastify';
import type { Parts } from '../parts.ts';
import { contentIn, hashOf, readContents } from '../zones/file-store.ts';
import { findVersion } from '../zones/history-store.ts';
import { readVersion } from '../zones/record-store.ts';
import { findZone, requireKind, type ZoneReference } from '../zones/zone-store.ts';

type FilesCall = ZoneReference & { query: { version?: number }; reply: FastifyReply };

export function addFileRoutes({ api, database }: Parts): void {
  async function readFiles(
    call: FilesCall,
    paths?: string[],
  ): Promise<{ zoneId: string; version: number; files: RecordSet[] }> {
    const asked = call.query.version;
    const zone = requireKind('files', await findZone(database, call, asked ? 'history' : 'read'));
    const { version } = asked ? await findVersion(database, zone, asked) : zone;
    call.reply.header('etag', `"${zone.version}"`);
    return {
      zoneId: zone.id,
      version,
      files: await readVersion(database, zone.id, version, paths),
    };
  }

  api.route(routes.listFiles, async (call) => {
    const { version, files } = await readFiles(call);
    const items = files.map(({ name, content }) => ({ path: name, ...parseFileValue(content) }));
    return { version, items };
  });

  api.route(routes.getFile, async (call) => {
    const { path } = call.params;
    const { zoneId, files } = await readFiles(call, [path]);
    const [file] = files;
    if (!file) throw notFound('file', path);
    const bytes = contentIn(await readContents(database, zoneId, [hashOf(file)]), file);
    // A browser must never show it, since the dashboard has the same origin.
    call.reply.type('application/octet-stream').header('x-content-type-options', 'nosniff');
    return bytes;
  });
}
