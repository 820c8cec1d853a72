import * as accounts from '../accounts.ts';
import { PageQuery, pageOf } from '../common.ts';
import { LIMITS } from '../limits.ts';
import { PollAnswer, PollRequest, TrafficReport } from '../node-protocol.ts';
import type { Route } from './route.ts';

const NODE = '/v1/nodes/:node';

export const nodeRoutes = {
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
    summary: 'Move a node to another pool, or mark it as a canary',
    access: 'operator',
    body: accounts.MoveNode,
    answer: accounts.EdgeNode,
  },
  getNodeImpact: {
    method: 'GET',
    path: `${NODE}/impact`,
    summary: 'Tell what a node would stop serving if it were moved or revoked',
    access: 'operator',
    query: accounts.ImpactQuery,
    answer: accounts.NodeImpact,
  },
  drainNode: {
    method: 'POST',
    path: `${NODE}/drain`,
    summary: 'Leave a node out of verdicts for a time, and fail its health check',
    access: 'operator',
    body: accounts.DrainNode,
    answer: accounts.EdgeNode,
  },
  resumeNode: {
    method: 'POST',
    path: `${NODE}/resume`,
    summary: "End a node's drain",
    access: 'operator',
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
  drainSelf: {
    method: 'POST',
    path: '/v1/drain',
    summary: 'Drain the calling node',
    access: 'node',
    body: accounts.DrainNode,
    answer: accounts.EdgeNode,
  },
  resumeSelf: {
    method: 'POST',
    path: '/v1/resume',
    summary: "End the calling node's own drain, but not an operator's",
    access: 'node',
    answer: accounts.EdgeNode,
  },
  reportTraffic: {
    method: 'POST',
    path: '/v1/edge/traffic',
    summary: 'Report the requests served for zones that are being rolled out',
    access: 'node',
    body: TrafficReport,
    bodyLimitBytes: LIMITS.pollBodyBytes,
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
