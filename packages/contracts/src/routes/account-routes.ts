import * as accounts from '../accounts.ts';
import { PageQuery, pageOf } from '../common.ts';
import { del, get, ORG, post } from './route.ts';

export const accountRoutes = {
  whoami: get('/v1/whoami', 'read', {
    summary: "Show the caller's role and organisation",
    answer: accounts.Identity,
  }),
  createOrg: post('/v1/orgs', 'operator', {
    summary: 'Create an organisation',
    body: accounts.CreateOrg,
    answer: accounts.Org,
    status: 201,
  }),
  listOrgs: get('/v1/orgs', 'read', {
    summary: 'List the organisations that the caller can see',
    query: PageQuery,
    answer: pageOf(accounts.Org),
  }),
  getOrg: get(ORG, 'read', {
    summary: 'Read an organisation',
    answer: accounts.Org,
  }),
  deleteOrg: del(ORG, 'operator', {
    summary: 'Delete an organisation that has no zones, and its tokens',
  }),
};

export const tokenRoutes = {
  createOrgToken: post(`${ORG}/tokens`, 'operator', {
    summary: "Create an organisation's token",
    body: accounts.CreateOrgToken,
    answer: accounts.IssuedToken,
    status: 201,
  }),
  listOrgTokens: get(`${ORG}/tokens`, 'operator', {
    summary: "List an organisation's tokens",
    query: PageQuery,
    answer: pageOf(accounts.Token),
  }),
  getOrgToken: get(`${ORG}/tokens/:token`, 'operator', {
    summary: "Read an organisation's token",
    answer: accounts.Token,
  }),
  deleteOrgToken: del(`${ORG}/tokens/:token`, 'operator', {
    summary: "Delete an organisation's token",
  }),
  createOperatorToken: post('/v1/operator-tokens', 'operator', {
    summary: 'Create an operator token',
    body: accounts.CreateOperatorToken,
    answer: accounts.IssuedToken,
    status: 201,
  }),
  createJoinToken: post('/v1/join-tokens', 'operator', {
    summary: 'Create a reusable token that admits nodes to a pool',
    body: accounts.CreateJoinToken,
    answer: accounts.IssuedToken,
    status: 201,
  }),
  listTokens: get('/v1/tokens', 'operator', {
    summary: 'List tokens of every role',
    query: PageQuery.extend({ role: accounts.TokenRole.optional() }),
    answer: pageOf(accounts.Token),
  }),
  getToken: get('/v1/tokens/:token', 'operator', {
    summary: 'Read a token of any role',
    answer: accounts.Token,
  }),
  rotateToken: post('/v1/tokens/:token/rotate', 'operator', {
    summary: "Replace a token's secret; the old one stops working",
    answer: accounts.IssuedToken,
  }),
  deleteToken: del('/v1/tokens/:token', 'operator', {
    summary: 'Delete a token of any role',
  }),
};
