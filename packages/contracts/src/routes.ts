import * as z from 'zod';
import * as accounts from './accounts.ts';
import { PageQuery, pageOf } from './common.ts';
import { Fleet, FleetQuery } from './fleet.ts';
import { LIMITS } from './limits.ts';
import { PollAnswer, PollRequest } from './node-protocol.ts';
import { Propagation, PropagationQuery, VerdictQuery } from './propagation.ts';
import * as zones from './zones.ts';

export type ServiceName = 'config' | 'poll-gateway' | 'propagation';

/** `read` admits write tokens too, and both admit the operator. */
export type Access = 'operator' | 'write' | 'read' | 'node' | 'join';

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  summary: string;
  access: Access;
  query?: z.ZodType;
  body?: z.ZodType;
  bodyLimitBytes?: number;
  /** Absent for a 204. */
  answer?: z.ZodType;
  status?: 201;
  /** Set where the body (PUT) or the answer (GET) is not JSON. */
  media?: 'text/dns' | 'text/event-stream';
  /** Honours `If-Match` and `Idempotency-Key`, and answers with an `ETag`. */
  changesZone?: true;
}

const ORG = '/v1/orgs/:org';
const ZONE = `${ORG}/zones/:zone` as const;
const RECORD_SET = `${ZONE}/records/:name/:type` as const;
const NODE = '/v1/nodes/:node';

const zoneChange = {
  access: 'write',
  query: zones.ChangeQuery,
  answer: zones.ChangeResult,
  bodyLimitBytes: LIMITS.zoneBodyBytes,
  changesZone: true,
} as const;

const accountRoutes = {
  whoami: {
    method: 'GET',
    path: '/v1/whoami',
    summary: "Show the caller's role and organisation",
    access: 'read',
    answer: accounts.Identity,
  },
  createOrg: {
    method: 'POST',
    path: '/v1/orgs',
    summary: 'Create an organisation',
    access: 'operator',
    body: accounts.CreateOrg,
    answer: accounts.Org,
    status: 201,
  },
  listOrgs: {
    method: 'GET',
    path: '/v1/orgs',
    summary: 'List the organisations that the caller can see',
    access: 'read',
    query: PageQuery,
    answer: pageOf(accounts.Org),
  },
  getOrg: {
    method: 'GET',
    path: ORG,
    summary: 'Read an organisation',
    access: 'read',
    answer: accounts.Org,
  },
  deleteOrg: {
    method: 'DELETE',
    path: ORG,
    summary: 'Delete an organisation that has no zones, and its tokens',
    access: 'operator',
  },
} as const satisfies Record<string, Route>;

const tokenRoutes = {
  createOrgToken: {
    method: 'POST',
    path: `${ORG}/tokens`,
    summary: "Create an organisation's token",
    access: 'operator',
    body: accounts.CreateOrgToken,
    answer: accounts.IssuedToken,
    status: 201,
  },
  listOrgTokens: {
    method: 'GET',
    path: `${ORG}/tokens`,
    summary: "List an organisation's tokens",
    access: 'operator',
    query: PageQuery,
    answer: pageOf(accounts.Token),
  },
  getOrgToken: {
    method: 'GET',
    path: `${ORG}/tokens/:token`,
    summary: "Read an organisation's token",
    access: 'operator',
    answer: accounts.Token,
  },
  deleteOrgToken: {
    method: 'DELETE',
    path: `${ORG}/tokens/:token`,
    summary: "Delete an organisation's token",
    access: 'operator',
  },
  createOperatorToken: {
    method: 'POST',
    path: '/v1/operator-tokens',
    summary: 'Create an operator token',
    access: 'operator',
    body: accounts.CreateOperatorToken,
    answer: accounts.IssuedToken,
    status: 201,
  },
  createJoinToken: {
    method: 'POST',
    path: '/v1/join-tokens',
    summary: 'Create a reusable token that admits nodes to a pool',
    access: 'operator',
    body: accounts.CreateJoinToken,
    answer: accounts.IssuedToken,
    status: 201,
  },
  listTokens: {
    method: 'GET',
    path: '/v1/tokens',
    summary: 'List tokens of every role',
    access: 'operator',
    query: PageQuery.extend({ role: accounts.TokenRole.optional() }),
    answer: pageOf(accounts.Token),
  },
  getToken: {
    method: 'GET',
    path: '/v1/tokens/:token',
    summary: 'Read a token of any role',
    access: 'operator',
    answer: accounts.Token,
  },
  rotateToken: {
    method: 'POST',
    path: '/v1/tokens/:token/rotate',
    summary: "Replace a token's secret; the old one stops working",
    access: 'operator',
    answer: accounts.IssuedToken,
  },
  deleteToken: {
    method: 'DELETE',
    path: '/v1/tokens/:token',
    summary: 'Delete a token of any role',
    access: 'operator',
  },
} as const satisfies Record<string, Route>;

const nodeRoutes = {
  createNode: {
    method: 'POST',
    path: '/v1/nodes',
    summary: 'Add a node',
    access: 'operator',
    body: accounts.CreateNode,
    answer: accounts.IssuedNode,
    status: 201,
  },
  listNodes: {
    method: 'GET',
    path: '/v1/nodes',
    summary: 'List nodes',
    access: 'operator',
    query: PageQuery,
    answer: pageOf(accounts.EdgeNode),
  },
  getNode: {
    method: 'GET',
    path: NODE,
    summary: 'Read a node',
    access: 'operator',
    answer: accounts.EdgeNode,
  },
  moveNode: {
    method: 'PATCH',
    path: NODE,
    summary: 'Move a node to another pool',
    access: 'operator',
    body: accounts.MoveNode,
    answer: accounts.EdgeNode,
  },
  revokeNode: {
    method: 'POST',
    path: `${NODE}/revoke`,
    summary: 'Remove a node from the fleet; it stops serving',
    access: 'operator',
    answer: accounts.EdgeNode,
  },
  rotateNodeToken: {
    method: 'POST',
    path: `${NODE}/rotate`,
    summary: "Replace a node's token; the old one stops working",
    access: 'operator',
    answer: accounts.IssuedNode,
  },
  deleteNode: {
    method: 'DELETE',
    path: NODE,
    summary: 'Delete a revoked node',
    access: 'operator',
  },
  join: {
    method: 'POST',
    path: '/v1/join',
    summary: "Trade a join token for a new node's own token",
    access: 'join',
    body: accounts.JoinFleet,
    answer: accounts.IssuedNode,
    status: 201,
  },
  leave: {
    method: 'POST',
    path: '/v1/leave',
    summary: 'Revoke the calling node',
    access: 'node',
    answer: accounts.EdgeNode,
  },
  poll: {
    method: 'POST',
    path: '/v1/edge/poll',
    summary: 'Report what is applied and fetch what is new',
    access: 'node',
    body: PollRequest,
    bodyLimitBytes: LIMITS.pollBodyBytes,
    answer: PollAnswer,
  },
} as const satisfies Record<string, Route>;

const zoneRoutes = {
  createZone: {
    ...zoneChange,
    method: 'POST',
    path: `${ORG}/zones`,
    summary: 'Create a zone',
    body: zones.CreateZone,
    status: 201,
  },
  listZones: {
    method: 'GET',
    path: `${ORG}/zones`,
    summary: 'List zones by name',
    access: 'read',
    query: PageQuery.extend({ search: PageQuery.shape.cursor.describe('Part of the name') }),
    answer: pageOf(zones.Zone),
  },
  getZone: {
    method: 'GET',
    path: ZONE,
    summary: "Read a zone's settings and pools",
    access: 'read',
    answer: zones.Zone,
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
    method: 'GET',
    path: `${ZONE}/records`,
    summary: "List a zone's record sets",
    access: 'read',
    query: PageQuery,
    answer: pageOf(zones.RecordSet),
  },
  getRecordSet: {
    method: 'GET',
    path: RECORD_SET,
    summary: 'Read a record set',
    access: 'read',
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
    method: 'GET',
    path: `${ZONE}/versions`,
    summary: "List a zone's versions with diffs, newest first",
    access: 'read',
    query: PageQuery,
    answer: pageOf(zones.ZoneVersion),
  },
  getVersion: {
    method: 'GET',
    path: `${ZONE}/versions/:version`,
    summary: 'Read one version with its whole diff',
    access: 'read',
    answer: zones.ZoneVersion,
  },
  rollback: {
    ...zoneChange,
    method: 'POST',
    path: `${ZONE}/rollback`,
    summary: "Make a new version with an earlier one's records, settings and pools",
    body: zones.Rollback,
  },
  exportZoneFile: {
    method: 'GET',
    path: `${ZONE}/zonefile`,
    summary: "Export a zone's records as a zone file",
    access: 'read',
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

const propagationRoutes = {
  getPropagation: {
    method: 'GET',
    path: `${ZONE}/propagation`,
    summary: 'Tell whether a version has reached every node',
    access: 'read',
    query: PropagationQuery,
    answer: Propagation,
  },
  watchPropagation: {
    method: 'GET',
    path: `${ZONE}/propagation/events`,
    summary: 'Stream a `snapshot` event, then `change` events',
    access: 'read',
    query: VerdictQuery,
    answer: z.string(),
    media: 'text/event-stream',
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

/** The whole HTTP API. The services, the client and the OpenAPI document are all built from it. */
export const routes = {
  ...accountRoutes,
  ...tokenRoutes,
  ...nodeRoutes,
  ...zoneRoutes,
  ...propagationRoutes,
} as const;
export type RouteName = keyof typeof routes;

/** The names of the `:parameters` in a path. */
export type PathParameter<Path extends string> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | PathParameter<Tail>
    : Rest
  : never;

const PROPAGATION_PATH = /^\/v1\/(fleet|orgs\/[^/]+\/zones\/[^/]+\/propagation)(\/|$)/;

/** The ingress rule: which service answers a path. */
export function serviceForPath(path: string): ServiceName {
  if (path.startsWith('/v1/edge/')) return 'poll-gateway';
  return PROPAGATION_PATH.test(path) ? 'propagation' : 'config';
}
