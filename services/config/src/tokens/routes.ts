import { routes } from '@tidemark/contracts';
import type { Caller } from '@tidemark/runtime';
import { findOrg, lockOrg, scopeOf } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { normaliseLimits } from './limits.ts';
import { createToken, deleteTokensWhere, findToken, listTokens, rotateToken } from './store.ts';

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
      ...normaliseLimits(org.name, body),
    };
    return log.write(caller, async (transaction) => {
      await lockOrg(transaction, org);
      return createToken(transaction, { ...wanted, keyring: body.signing ? keyring : undefined });
    });
  });

  api.route(routes.createOperatorToken, ({ caller, body }) =>
    log.write(caller, (transaction) =>
      createToken(transaction, { name: body.name, role: 'operator', expiresInMs: body.expires_in }),
    ),
  );

  api.route(routes.createJoinToken, ({ caller, body }) => {
    const { pool, name = `join ${pool}`, expires_in: expiresInMs } = body;
    return log.write(caller, (transaction) =>
      createToken(transaction, { name, role: 'join', pool, expiresInMs }),
    );
  });

  api.route([routes.listTokens, routes.listOrgTokens], async (call) =>
    listTokens(database, { ...call.query, ...(await scopeOf(database, call)) }),
  );

  const find = async (call: { caller: Caller; params: { org?: string; token: string } }) =>
    findToken(database, call.params.token, (await scopeOf(database, call)).orgId);

  api.route([routes.getToken, routes.getOrgToken], find);

  api.route(routes.rotateToken, async (call) => {
    const token = await find(call);
    return log.write(call.caller, (transaction) => rotateToken(transaction, token, keyring));
  });

  api.route([routes.deleteToken, routes.deleteOrgToken], async (call) => {
    const { id } = await find(call);
    await log.write(call.caller, (transaction) => deleteTokensWhere(transaction, 'id', id));
  });
}
