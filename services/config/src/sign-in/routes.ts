import { randomUUID } from 'node:crypto';
import { type IssuedToken, LIMITS, routes } from '@tidemark/contracts';
import { type Grant, ProblemError } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import type { Parts, Stores } from '../parts.ts';
import { createToken, deleteToken, deleteTokens, findToken } from '../tokens/store.ts';
import { type Person, Provider } from './provider.ts';

const TOKEN_NAME_LENGTH = 128;

/** The first in the setting that fits the person. One for the organisation that is asked for comes before the rest. */
async function findGrant(
  database: Queries,
  grants: Grant[],
  person: Person,
  wantedOrg: string | undefined,
): Promise<Grant & { orgId?: string }> {
  const own = grants.filter(({ group }) => person.groups.includes(group));
  const orgs = await database.rows<{ id: string; name: string }>(
    'SELECT id, name FROM orgs WHERE deleted_at IS NULL AND name = ANY($1)',
    [own.map(({ org }) => org)],
  );
  const asked = own.filter(({ org }) => org && org === wantedOrg);
  for (const grant of [...asked, ...own]) {
    if (!grant.org) return grant;
    const org = orgs.find(({ name }) => name === grant.org);
    if (org && org.name === (wantedOrg ?? org.name)) return { ...grant, orgId: org.id };
  }
  const place = wantedOrg ? `in ${wantedOrg}` : 'here';
  throw new ProblemError('forbidden', `${person.name} is in no group that has a role ${place}.`);
}

async function issueToken(
  { database, log, settings }: Stores,
  person: Person,
  { org, requestId }: { org?: string; requestId?: string },
): Promise<IssuedToken> {
  const { role, orgId } = await findGrant(database, settings.oidcRoles, person, org);
  const name = person.name.slice(-TOKEN_NAME_LENGTH);
  const { subject } = person;
  const id = randomUUID();
  // The new token is its own maker, so that the audit log has the person's role.
  return log.write({ id, name, role, orgId: orgId ?? null, requestId }, async (transaction) => {
    // Every replica holds every token in memory.
    const oldest = `id IN (SELECT id FROM tokens WHERE subject = $1 ORDER BY created_at DESC OFFSET $2)`;
    await deleteTokens(transaction, oldest, [subject, LIMITS.signInsPerPerson - 1]);
    return createToken(transaction, {
      id,
      name,
      role,
      orgId,
      subject,
      expiresInMs: settings.oidcLifetime,
    });
  });
}

export function addSignInRoutes(parts: Parts): void {
  const { api, database, log, settings } = parts;
  const configured = settings.oidcIssuer && new Provider(settings.oidcIssuer, settings);

  function provider(): Provider {
    if (configured) return configured;
    throw new ProblemError(
      'not_configured',
      'Signing in needs TIDEMARK_OIDC_ISSUER, which the operator has not set. Use a token.',
    );
  }

  api.route(routes.getSignIn, async () => ({ oidc: Boolean(configured) }));

  api.route(routes.startSignIn, async ({ body }) => provider().start(body));

  api.route(routes.finishSignIn, async ({ body, caller }) =>
    issueToken(parts, await provider().finish(body), {
      org: body.org,
      requestId: caller.requestId,
    }),
  );

  api.route(routes.signOut, async ({ caller }) => {
    const token = await findToken(database, caller.id);
    if (!token.is_sign_in)
      throw new ProblemError('forbidden', 'This token did not come from a sign-in, so it is kept.');
    await log.write(caller, (transaction) => deleteToken(transaction, token));
  });
}
