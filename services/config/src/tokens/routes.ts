import { routes } from '@tidemark/contracts';
import { findOrg, lockOrg } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { normaliseLimits } from './limits.ts';
import { createToken, deleteTokensWhere, findToken, listTokens, rotateToken } from './store.ts';

export function addTokenRoutes({ api, database, log }: Parts): void {
  api.route(routes.createOrgToken, async ({ caller, params, body }) => {
    const org = await findOrg(database, caller, params.org);
    const { name, role, expires_in: expiresInMs } = body;
    const limits = normaliseLimits(body);
    return log.write(caller, async (transaction) => {
      await lockOrg(transaction, org);
      return createToken(transaction, { name, role, orgId: org.id, expiresInMs, ...limits });
    });
  });

  api.route(routes.listOrgTokens, async ({ caller, params, query }) => {
    const org = await findOrg(database, caller, params.org);
    return listTokens(database, { ...query, orgId: org.id });
  });

  api.route(routes.getOrgToken, async ({ caller, params }) => {
    const org = await findOrg(database, caller, params.org);
    return findToken(database, params.token, org.id);
  });

  api.route(routes.deleteOrgToken, async ({ caller, params }) => {
    const org = await findOrg(database, caller, params.org);
    const token = await findToken(database, params.token, org.id);
    await log.write(caller, (transaction) => deleteTokensWhere(transaction, 'id', token.id));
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

  api.route(routes.listTokens, ({ query }) => listTokens(database, query));

  api.route(routes.getToken, ({ params }) => findToken(database, params.token));

  api.route(routes.rotateToken, async ({ caller, params }) => {
    const token = await findToken(database, params.token);
    return log.write(caller, (transaction) => rotateToken(transaction, token));
  });

  api.route(routes.deleteToken, async ({ caller, params }) => {
    const token = await findToken(database, params.token);
    await log.write(caller, (transaction) => deleteTokensWhere(transaction, 'id', token.id));
  });
}
