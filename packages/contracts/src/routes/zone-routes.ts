import * as z from 'zod';
import { PageQuery, pageOf } from '../common.ts';
import { Fleet, FleetQuery } from '../fleet.ts';
import { LIMITS } from '../limits.ts';
import { Lookup, LookupRequest } from '../lookup.ts';
import { ProbeTargets, Propagation, PropagationQuery, VerdictQuery } from '../propagation.ts';
import * as zones from '../zones.ts';
import { ORG, type Route, ZONE } from './route.ts';

const RECORD_SET = `${ZONE}/records/:name/:type` as const;

const zoneRead = { method: 'GET', access: 'read' } as const;
const zoneChange = {
  access: 'write',
  query: zones.ChangeQuery,
  answer: zones.ChangeResult,
  bodyLimitBytes: LIMITS.zoneBodyBytes,
  changesZone: true,
} as const;

export const zoneRoutes = {
  createZone: {
    ...zoneChange,
    method: 'POST',
    path: `${ORG}/zones`,
    summary: 'Create a zone',
    body: zones.CreateZone,
    status: 201,
  },
  listZones: {
    ...zoneRead,
    path: `${ORG}/zones`,
    summary: 'List zones by name',
    query: zones.ZonesQuery,
    answer: pageOf(zones.Zone),
  },
  getZone: {
    ...zoneRead,
    path: ZONE,
    summary: "Read a zone's settings and pools",
    answer: zones.Zone,
  },
  identifyZone: {
    ...zoneRead,
    path: `${ZONE}/identity`,
    summary: "Tell a zone's id and name. A name that is not in use finds the zone that had it last",
    answer: zones.ZoneIdentity,
  },
  updateZone: {
    ...zoneChange,
    method: 'PATCH',
    path: ZONE,
    summary: "Merge settings into a zone's, or replace its pools",
    body: zones.UpdateZone,
  },
  deleteZone: {
    ...zoneChange,
    method: 'DELETE',
    path: ZONE,
    summary: 'Delete a zone',
    body: zones.ReasonOnly,
  },
  listRecords: {
    ...zoneRead,
    path: `${ZONE}/records`,
    summary: "List a zone's record sets",
    query: zones.RecordsQuery,
    answer: pageOf(zones.RecordSet),
  },
  getRecordSet: {
    ...zoneRead,
    path: RECORD_SET,
    summary: 'Read a record set',
    answer: zones.RecordSet,
  },
  putRecordSet: {
    ...zoneChange,
    method: 'PUT',
    path: RECORD_SET,
    summary: 'Create or replace a record set; without `ttl` it keeps the one it has',
    body: zones.PutRecordSet,
  },
  deleteRecordSet: {
    ...zoneChange,
    method: 'DELETE',
    path: RECORD_SET,
    summary: 'Delete a record set',
    body: zones.ReasonOnly,
  },
  changeZone: {
    ...zoneChange,
    method: 'POST',
    path: `${ZONE}/changes`,
    summary: 'Make several edits as one version',
    body: zones.ChangeZone,
  },
  listVersions: {
    ...zoneRead,
    path: `${ZONE}/versions`,
    summary: "List a zone's versions with diffs, newest first",
    query: PageQuery,
    answer: pageOf(zones.ZoneVersion),
  },
  getVersion: {
    ...zoneRead,
    path: `${ZONE}/versions/:version`,
    summary: 'Read one version with its diff, which is whole if it fits in 8 MB',
    answer: zones.ZoneVersion,
  },
  listVersionDiff: {
    ...zoneRead,
    path: `${ZONE}/versions/:version/diff`,
    summary: 'List every record set that a version added, changed or removed',
    query: PageQuery,
    answer: pageOf(zones.RecordDiff),
  },
  getOverwrite: {
    ...zoneRead,
    path: `${ZONE}/versions/:version/overwrite`,
    summary: 'Tell whether a later version changed something that this one changed',
    answer: zones.Overwrite,
  },
  lookUp: {
    method: 'POST',
    path: `${ZONE}/lookup`,
    summary: 'Tell what edges should answer for some names, and what hides them. Changes nothing',
    access: 'read',
    body: LookupRequest,
    answer: Lookup,
  },
  rollback: {
    ...zoneChange,
    method: 'POST',
    path: `${ZONE}/rollback`,
    summary: "Make a new version with an earlier one's records, settings and pools",
    query: zones.RollbackQuery,
    body: zones.Rollback,
  },
  exportZoneFile: {
    ...zoneRead,
    path: `${ZONE}/zonefile`,
    summary: "Export a zone's records as a zone file",
    answer: z.string(),
    media: 'text/dns',
  },
  importZoneFile: {
    ...zoneChange,
    method: 'PUT',
    path: `${ZONE}/zonefile`,
    summary: "Replace a zone's records with those of a zone file",
    query: zones.ImportQuery,
    body: z.instanceof(Uint8Array, {
      error: 'must be a zone file, sent as text/dns or text/plain',
    }),
    media: 'text/dns',
  },
} as const satisfies Record<string, Route>;

export const propagationRoutes = {
  getPropagation: {
    ...zoneRead,
    path: `${ZONE}/propagation`,
    summary: 'Tell whether a version has reached every node',
    query: PropagationQuery,
    answer: Propagation,
  },
  watchPropagation: {
    ...zoneRead,
    path: `${ZONE}/propagation/events`,
    summary: 'Stream a `snapshot` event, then `change` events',
    query: VerdictQuery,
    answer: z.string(),
    media: 'text/event-stream',
  },
  getProbeTargets: {
    ...zoneRead,
    path: `${ZONE}/propagation/addresses`,
    summary: "List the addresses at which a zone's nodes can be asked",
    query: VerdictQuery.pick({ version: true, role: true, pool: true }),
    answer: ProbeTargets,
  },
  getFleet: {
    method: 'GET',
    path: '/v1/fleet',
    summary: "Show every node's liveness, backlog and errors",
    access: 'operator',
    query: FleetQuery,
    answer: Fleet,
  },
} as const satisfies Record<string, Route>;
