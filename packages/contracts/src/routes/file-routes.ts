import * as z from 'zod';
import { FileList, FilesQuery, putFileOptions } from '../bundles.ts';
import { LIMITS } from '../limits.ts';
import { ChangeQuery, ReasonOnly } from '../zones.ts';
import { del, get, put, ZONE } from './route.ts';
import { zoneChange } from './zone-routes.ts';

const FILE = `${ZONE}/files/:path` as const;
const Bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

export const fileRoutes = {
  listFiles: get(`${ZONE}/files`, 'read', {
    summary: "List all of a bundle's files",
    query: FilesQuery,
    answer: FileList,
  }),
  getFile: get(FILE, 'read', {
    summary: 'Read a file',
    query: FilesQuery,
    answer: Bytes,
    media: 'application/octet-stream',
  }),
  putFile: put(FILE, 'write', {
    ...zoneChange,
    summary: 'Create or replace a file',
    query: ChangeQuery.extend(putFileOptions),
    body: Bytes.default(new Uint8Array()),
    bodyLimitBytes: LIMITS.bundleBytes,
    media: 'application/octet-stream',
  }),
  deleteFile: del(FILE, 'write', { ...zoneChange, summary: 'Delete a file', body: ReasonOnly }),
};
