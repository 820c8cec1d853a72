import * as accounts from '../accounts.ts';
import { PageQuery, pageOf } from '../common.ts';
import { ORG, type Route } from './route.ts';

export const accountRoutes = {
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

export const tokenRoutes = {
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
