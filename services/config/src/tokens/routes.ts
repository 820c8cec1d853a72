import { routes, type Token } from '@tidemark/contracts';
import { type Caller, notFound, ProblemError } from '@tidemark/runtime';
import { findOrg, lockOrg, scopeOf } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { normaliseLimits } from './limits.ts';
import { limitToParent, ownTokensOnly } from './parents.ts';
import { createToken, deleteToken, findToken, listTokens, rotateToken } from './store.ts';

export function addTokenRoutes({ api, database, log, keyring }: Parts): void {
  api.route(routes.createOrgToken, async ({ caller, params, body }) => {
    const org = await findOrg(database, caller, params.org);
    const { name, role, expires_in: expiresInMs } = body;
    const wanted = {
      name,
      role,
      orgId: org.id,
      expiresInMs,
      holdsUpdates: body.hold_updates,
      keyring: body.signing ? keyring : undefined,
      ...normaliseLimits(org.name, body),
    };
    return log.write(caller, async (transaction) => {
      await lockOrg(transaction, org);
      return createToken(
        transaction,
        caller.orgId ? await limitToParent(transaction, caller, wanted) : wanted,
      );
    });
  });

  api.route(routes.createOperatorToken, ({ caller, body }) =>
    log.write(caller, (transaction) =>
      createToken(transaction, { name: body.name, role: 'operator', expiresInMs: body.expires_in }),
    ),
  );

  api.route(routes.createReaderToken, ({ caller, body }) =>
    log.write(caller, (transaction) =>
      createToken(transaction, { name: body.name, role: 'read', expiresInMs: body.expires_in }),
    ),
  );

  api.route(routes.createJoinToken, ({ caller, body }) => {
    const { pool, name = `join ${pool}`, expires_in: expiresInMs } = body;
    return log.write(caller, (transaction) =>
      createToken(transaction, { name, role: 'join', pool, expiresInMs }),
    );
  });

  api.route([routes.listTokens, routes.listOrgTokens], async (call) =>
    listTokens(database, {
      ...call.query,
      ...(await scopeOf(database, call)),
      parentId: ownTokensOnly(call.caller),
    }),
  );

  async function find(call: {
    caller: Caller;
    params: { org?: string; token: string };
  }): Promise<Token> {
    const token = await findToken(
      database,
      call.params.token,
      (await scopeOf(database, call)).orgId,
    );
    const parentId = ownTokensOnly(call.caller);
    if (parentId && token.parent_id !== parentId)
      throw notFound('token with the id', call.params.token);
    return token;
  }

  api.route([routes.getToken, routes.getOrgToken], find);

  api.route([routes.rotateToken, routes.rotateOrgToken], async (call) => {
    const token = await find(call);
    // Another could be wider or longer-lived, and the caller gets its secret.
    if (call.caller.orgId && token.parent_id !== call.caller.id)
      throw new ProblemError('forbidden', 'This token can only rotate those that it made.');
    return log.write(call.caller, (transaction) => rotateToken(transaction, token, keyring));
  });

  api.route([routes.deleteToken, routes.deleteOrgToken], async (call) => {
    const token = await find(call);
    await log.write(call.caller, (transaction) => deleteToken(transaction, token));
  });
}
