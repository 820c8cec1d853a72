import * as accounts from '../accounts.ts';
import { PageQuery, pageOf } from '../common.ts';
import * as signIn from '../sign-in.ts';
import { del, get, ORG, patch, post } from './route.ts';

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
  updateOrg: patch(ORG, 'operator', {
    summary:
      "Set an organisation's pools, whether it may create zones, and whether it is suspended",
    body: accounts.UpdateOrg,
    answer: accounts.Org,
  }),
  deleteOrg: del(ORG, 'operator', {
    summary: 'Delete an organisation that has no zones, and its tokens',
  }),
};

export const tokenRoutes = {
  createOrgToken: post(`${ORG}/tokens`, 'write', {
    summary: "Create an organisation's token, no wider or longer-lived than its own that asks",
    body: accounts.CreateOrgToken,
    answer: accounts.IssuedToken,
    status: 201,
  }),
  listOrgTokens: get(`${ORG}/tokens`, 'read', {
    summary: "List an organisation's tokens; for a narrow one, those that it made",
    query: PageQuery,
    answer: pageOf(accounts.Token),
  }),
  getOrgToken: get(`${ORG}/tokens/:token`, 'read', {
    summary: "Read an organisation's token",
    answer: accounts.Token,
  }),
  rotateOrgToken: post(`${ORG}/tokens/:token/rotate`, 'write', {
    summary: 'Replace the secret of a token that the caller made',
    answer: accounts.IssuedToken,
  }),
  deleteOrgToken: del(`${ORG}/tokens/:token`, 'write', {
    summary: "Delete an organisation's token, and those that it made",
  }),
  createOperatorToken: post('/v1/operator-tokens', 'operator', {
    summary: 'Create an operator token',
    body: accounts.CreateOperatorToken,
    answer: accounts.IssuedToken,
    status: 201,
  }),
  createReaderToken: post('/v1/tokens', 'operator', {
    summary: 'Create a token that reads every organisation and the fleet',
    body: accounts.CreateReaderToken,
    answer: accounts.IssuedToken,
    status: 201,
  }),
  createJoinToken: post('/v1/join-tokens', 'operator', {
    summary: 'Create a reusable token that admits nodes to a pool',
    body: accounts.CreateJoinToken,
    answer: accounts.IssuedToken,
    status: 201,
  }),
  listTokens: get('/v1/tokens', 'fleet', {
    summary: 'List tokens of every role',
    query: PageQuery.extend({ role: accounts.TokenRole.optional() }),
    answer: pageOf(accounts.Token),
  }),
  getToken: get('/v1/tokens/:token', 'fleet', {
    summary: 'Read a token of any role',
    answer: accounts.Token,
  }),
  rotateToken: post('/v1/tokens/:token/rotate', 'operator', {
    summary: "Replace a token's secret; the old one stops working, as do the tokens that it made",
    answer: accounts.IssuedToken,
  }),
  deleteToken: del('/v1/tokens/:token', 'operator', {
    summary: 'Delete a token of any role',
  }),
};

export const signInRoutes = {
  getSignIn: get('/v1/sign-in', 'anyone', {
    summary: 'Tell whether people can sign in by OpenID Connect',
    answer: signIn.SignInMethods,
  }),
  startSignIn: post('/v1/sign-in/start', 'anyone', {
    summary: "Get the address of the provider's sign-in page",
    body: signIn.StartSignIn,
    answer: signIn.SignInStarted,
  }),
  finishSignIn: post('/v1/sign-in', 'anyone', {
    summary: "Trade the provider's code for a token that expires",
    body: signIn.FinishSignIn,
    answer: accounts.IssuedToken,
    status: 201,
  }),
  signOut: del('/v1/sign-in', 'read', {
    summary: 'Delete the calling token, if it came from a sign-in',
  }),
};
