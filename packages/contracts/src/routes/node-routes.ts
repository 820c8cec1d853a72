import * as accounts from '../accounts.ts';
import { PageQuery, pageOf } from '../common.ts';
import { LIMITS } from '../limits.ts';
import {
  PollAnswer,
  PollRequest,
  SerialReport,
  SerialsRaised,
  TrafficReport,
} from '../node-protocol.ts';
import { del, get, patch, post } from './route.ts';

const NODE = '/v1/nodes/:node';

export const nodeRoutes = {
  createNode: post('/v1/nodes', 'operator', {
    summary: 'Add a node',
    body: accounts.CreateNode,
    answer: accounts.IssuedNode,
    status: 201,
  }),
  listNodes: get('/v1/nodes', 'fleet', {
    summary: 'List nodes',
    query: PageQuery,
    answer: pageOf(accounts.EdgeNode),
  }),
  getNode: get(NODE, 'fleet', {
    summary: 'Read a node',
    answer: accounts.EdgeNode,
  }),
  moveNode: patch(NODE, 'operator', {
    summary: 'Move a node to another pool, mark it as a canary, or set its addresses',
    body: accounts.MoveNode,
    answer: accounts.EdgeNode,
  }),
  getNodeImpact: get(`${NODE}/impact`, 'fleet', {
    summary: 'Tell what a node would stop serving if it were moved or revoked',
    query: accounts.ImpactQuery,
    answer: accounts.NodeImpact,
  }),
  drainNode: post(`${NODE}/drain`, 'operator', {
    summary: 'Leave a node out of verdicts for a time, and fail its health check',
    body: accounts.DrainNode,
    answer: accounts.EdgeNode,
  }),
  resumeNode: post(`${NODE}/resume`, 'operator', {
    summary: "End a node's drain",
    answer: accounts.EdgeNode,
  }),
  revokeNode: post(`${NODE}/revoke`, 'operator', {
    summary: 'Remove a node from the fleet; it stops serving',
    answer: accounts.EdgeNode,
  }),
  rotateNodeToken: post(`${NODE}/rotate`, 'operator', {
    summary: "Replace a node's token; the old one stops working",
    answer: accounts.IssuedNode,
  }),
  deleteNode: del(NODE, 'operator', {
    summary: 'Delete a revoked node',
  }),
  join: post('/v1/join', 'join', {
    summary: "Trade a join token for a new node's own token",
    body: accounts.JoinFleet,
    answer: accounts.IssuedNode,
    status: 201,
  }),
  leave: post('/v1/leave', 'node', {
    summary: 'Revoke the calling node',
    answer: accounts.EdgeNode,
  }),
  drainSelf: post('/v1/drain', 'node', {
    summary: 'Drain the calling node',
    body: accounts.DrainNode,
    answer: accounts.EdgeNode,
  }),
  resumeSelf: post('/v1/resume', 'node', {
    summary: "End the calling node's own drain, but not an operator's",
    answer: accounts.EdgeNode,
  }),
  reportSerials: post('/v1/serials', 'node', {
    summary: 'Have SOA serials raised above those that the calling node has served',
    body: SerialReport,
    answer: SerialsRaised,
  }),
  reportTraffic: post('/v1/edge/traffic', 'node', {
    summary: 'Report the requests served for zones that are being rolled out',
    body: TrafficReport,
    bodyLimitBytes: LIMITS.pollBodyBytes,
  }),
  poll: post('/v1/edge/poll', 'node', {
    summary: 'Report what is applied and fetch what is new',
    body: PollRequest,
    bodyLimitBytes: LIMITS.pollBodyBytes,
    answer: PollAnswer,
  }),
};
