import * as z from 'zod';
import { PageQuery, pageOf } from '../common.ts';
import { Fleet, FleetQuery } from '../fleet.ts';
import { LIMITS } from '../limits.ts';
import { Lookup, LookupRequest } from '../lookup.ts';
import { ProbeTargets, Propagation, PropagationQuery, VerdictQuery } from '../propagation.ts';
import * as zones from '../zones.ts';
import { del, get, ORG, patch, post, put, ZONE } from './route.ts';

const RECORD_SET = `${ZONE}/records/:name/:type` as const;

export const zoneChange = {
  query: zones.ChangeQuery,
  answer: zones.ChangeResult,
  bodyLimitBytes: LIMITS.zoneBodyBytes,
  changesZone: true,
} as const;

export const zoneRoutes = {
  createZone: post(`${ORG}/zones`, 'write', {
    ...zoneChange,
    summary: 'Create a zone',
    body: zones.CreateZone,
    status: 201,
  }),
  listZones: get(`${ORG}/zones`, 'read', {
    summary: 'List zones by name',
    query: zones.ZonesQuery,
    answer: pageOf(zones.Zone),
  }),
  getZone: get(ZONE, 'read', {
    summary: "Read a zone's settings and pools",
    answer: zones.Zone,
  }),
  identifyZone: get(`${ZONE}/identity`, 'read', {
    summary: "Tell a zone's id and name. A name that is not in use finds the zone that had it last",
    answer: zones.ZoneIdentity,
  }),
  updateZone: patch(ZONE, 'write', {
    ...zoneChange,
    summary: "Merge settings into a zone's, or replace its pools",
    body: zones.UpdateZone,
  }),
  deleteZone: del(ZONE, 'write', {
    ...zoneChange,
    summary: 'Delete a zone',
    query: zones.DeleteQuery,
    body: zones.ReasonOnly,
  }),
  restoreZone: post(`${ZONE}/restore`, 'write', {
    ...zoneChange,
    summary: 'Create a deleted zone again, as it last was, under a new id',
    body: zones.RestoreZone,
    status: 201,
  }),
  moveZone: post(`${ZONE}/move`, 'operator', {
    ...zoneChange,
    summary: 'Hand a zone, and the zones below it, to another organisation',
    body: zones.MoveZone,
  }),
  listRecords: get(`${ZONE}/records`, 'read', {
    summary: "List a zone's record sets",
    query: zones.RecordsQuery,
    answer: pageOf(zones.RecordSet),
  }),
  getRecordSet: get(RECORD_SET, 'read', {
    summary: 'Read a record set',
    answer: zones.RecordSet,
  }),
  putRecordSet: put(RECORD_SET, 'write', {
    ...zoneChange,
    summary: 'Create or replace a record set; without `ttl` it keeps the one it has',
    body: zones.PutRecordSet,
  }),
  deleteRecordSet: del(RECORD_SET, 'write', {
    ...zoneChange,
    summary: 'Delete a record set',
    body: zones.ReasonOnly,
  }),
  changeZone: post(`${ZONE}/changes`, 'write', {
    ...zoneChange,
    summary: 'Make several edits as one version',
    body: zones.ChangeZone,
  }),
  listVersions: get(`${ZONE}/versions`, 'read', {
    summary: "List a zone's versions with diffs, newest first",
    query: PageQuery,
    answer: pageOf(zones.ZoneVersion),
  }),
  getVersion: get(`${ZONE}/versions/:version`, 'read', {
    summary: 'Read one version with its diff, which is whole if it fits in 8 MB',
    answer: zones.ZoneVersion,
  }),
  listVersionDiff: get(`${ZONE}/versions/:version/diff`, 'read', {
    summary: 'List every record set that a version added, changed or removed',
    query: PageQuery,
    answer: pageOf(zones.RecordDiff),
  }),
  getOverwrite: get(`${ZONE}/versions/:version/overwrite`, 'read', {
    summary: 'Tell whether a later version changed something that this one changed',
    answer: zones.Overwrite,
  }),
  lookUp: post(`${ZONE}/lookup`, 'read', {
    summary: 'Tell what edges should answer for some names, and what hides them. Changes nothing',
    body: LookupRequest,
    answer: Lookup,
  }),
  rollback: post(`${ZONE}/rollback`, 'write', {
    ...zoneChange,
    summary: "Make a new version with an earlier one's records, settings and pools",
    query: zones.RollbackQuery,
    body: zones.Rollback,
  }),
  exportZoneFile: get(`${ZONE}/zonefile`, 'read', {
    summary: "Export a zone's records as a zone file",
    answer: z.string(),
    media: 'text/dns',
  }),
  importZoneFile: put(`${ZONE}/zonefile`, 'write', {
    ...zoneChange,
    summary: "Replace a zone's records with those of a zone file",
    query: zones.ImportQuery,
    body: z.instanceof(Uint8Array, {
      error: 'must be a zone file, sent as text/dns or text/plain',
    }),
    media: 'text/dns',
  }),
};

export const propagationRoutes = {
  getPropagation: get(`${ZONE}/propagation`, 'read', {
    summary: 'Tell whether a version has reached every node',
    query: PropagationQuery,
    answer: Propagation,
  }),
  watchPropagation: get(`${ZONE}/propagation/events`, 'read', {
    summary: 'Stream a `snapshot` event, then `change` events',
    query: VerdictQuery,
    answer: z.string(),
    media: 'text/event-stream',
  }),
  getProbeTargets: get(`${ZONE}/propagation/addresses`, 'read', {
    summary: "List the addresses at which a zone's nodes can be asked",
    query: VerdictQuery.pick({ version: true, role: true, pool: true }),
    answer: ProbeTargets,
  }),
  getFleet: get('/v1/fleet', 'fleet', {
    summary: "Show every node's liveness, backlog and errors",
    query: FleetQuery,
    answer: Fleet,
  }),
};
