import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

export const providerSettings = (port: number) => ({
  TIDEMARK_OIDC_ISSUER: `http://127.0.0.1:${port}`,
  TIDEMARK_OIDC_CLIENT_ID: 'tidemark',
  TIDEMARK_OIDC_CLIENT_SECRET: 'client-secret',
  TIDEMARK_OIDC_ROLES: 'sre=operator, shop=write:acme, other-shop=read:other',
});

const GROUPS = {
  ada: ['staff', 'sre'],
  bo: ['shop', 'other-shop'],
  cy: ['staff'],
};

/** A certified OpenID provider on loopback. Its login page asks for a name, and no password. */
export async function startProvider(port: number, redirectUri: string) {
  const issuer = `http://127.0.0.1:${port}`;
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
    format: 'jwk',
  });
  const lifetimes = { codeSeconds: 60 };
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'tidemark',
        client_secret: 'client-secret',
        token_endpoint_auth_method: 'client_secret_post',
        redirect_uris: [redirectUri],
      },
    ],
    jwks: { keys: [key] },
    cookies: { keys: ['cookie-key'] },
    claims: { email: ['email', 'email_verified'], groups: ['groups'], profile: ['name'] },
    features: { devInteractions: { enabled: false } },
    clockTolerance: 0,
    ttl: {
      AuthorizationCode: () => lifetimes.codeSeconds,
      ...Object.fromEntries(
        ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'].map((kind) => [kind, 600]),
      ),
    },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({
        sub,
        email: `${sub}@example.com`,
        email_verified: true,
        groups: GROUPS[sub],
      }),
    }),
  });
  const handle = provider.callback();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith('/interaction/')) return handle(request, response);
    const accountId = searchParams.get('name');
    if (!accountId) {
      response.setHeader('content-type', 'text/html');
      return response.end('<form><input name=name aria-label=Name></form>');
    }
    const grant = new provider.Grant({ accountId, clientId: 'tidemark' });
    grant.addOIDCScope('openid email profile groups');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  /** As a browser would. Returns the address that it is sent back to. */
  async function signIn(link: string, name: string) {
    const cookies = new Set<string>();
    let url = link;
    while (!url.startsWith(redirectUri)) {
      const address = url.includes('/interaction/') ? `${url}?name=${name}` : url;
      const { headers } = await fetch(address, {
        redirect: 'manual',
        headers: { cookie: [...cookies].join('; ') },
      });
      for (const cookie of headers.getSetCookie()) cookies.add(cookie.split(';')[0]);
      url = new URL(headers.get('location'), url).href;
    }
    return url;
  }
  return { issuer, lifetimes, signIn, stop: () => void server.close().closeAllConnections() };
}
