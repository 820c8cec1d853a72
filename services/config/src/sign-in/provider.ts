import { hash } from 'node:crypto';
import type { FinishSignIn, SignInStarted, StartSignIn } from '@tidemark/contracts';
import { ProblemError, type Settings, unavailable } from '@tidemark/runtime';
import * as oidc from 'openid-client';

const TIMEOUT_SECONDS = 10;
const DISCOVERY_KEPT_MS = 600_000;
const MESSAGE_LENGTH = 300;

export interface Person {
  subject: string;
  /** It always has an @, which no token that an organisation makes can have. */
  name: string;
  groups: string[];
}

/** The state and the nonce come from the verifier, so that any replica can finish a sign-in and none keeps anything. */
function derive(purpose: 'state' | 'nonce', verifier: string): string {
  return hash('sha256', `${purpose} ${verifier}`, 'base64url');
}

function refusal(cause: string): ProblemError {
  return new ProblemError(
    'unauthorized',
    `The sign-in failed: ${cause.slice(0, MESSAGE_LENGTH)}. Begin it again.`,
  );
}

function toProblem(error: unknown): ProblemError {
  if (error instanceof oidc.ResponseBodyError || error instanceof oidc.AuthorizationResponseError) {
    if (error.error === 'invalid_grant') return refusal('the code is wrong, used or expired');
    return refusal(
      `the provider says ${[error.error, error.error_description].filter(Boolean).join(', ')}`,
    );
  }
  if (error instanceof oidc.WWWAuthenticateChallengeError)
    return refusal("the provider does not take Tidemark's client id or secret");
  const { message, cause } = error as Error;
  const why = cause instanceof Error ? cause.message : message;
  if (error instanceof oidc.ClientError && error.code !== 'OAUTH_TIMEOUT') return refusal(why);
  return unavailable(`The sign-in provider does not answer: ${why}`, error);
}

function nameOf(claims: oidc.UserInfoResponse, issuer: URL): string {
  // Anybody could have typed an address that is not verified.
  if (claims.email?.includes('@') && String(claims.email_verified) !== 'false') return claims.email;
  return `${claims.preferred_username ?? claims.sub}@${issuer.hostname}`;
}

/** The OpenID Connect provider. It is first asked when somebody signs in, so an outage of it stops nothing else. */
export class Provider {
  readonly #settings: Settings;
  readonly #issuer: URL;
  #discovered: { configuration: oidc.Configuration; atMs: number } | null = null;

  constructor(issuer: string, settings: Settings) {
    this.#issuer = new URL(issuer);
    this.#settings = settings;
  }

  async start({ redirect_uri, loopback_port }: StartSignIn): Promise<SignInStarted> {
    const configuration = await this.#discover();
    // Some providers give groups only for this scope, and others refuse a scope that they lack.
    const hasGroupsScope = configuration.serverMetadata().scopes_supported?.includes('groups');
    const verifier = oidc.randomPKCECodeVerifier();
    const url = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri,
      scope: `openid email profile${hasGroupsScope ? ' groups' : ''}`,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      state: [derive('state', verifier), loopback_port].filter(Boolean).join('.'),
      nonce: derive('nonce', verifier),
    });
    return { url: url.href, verifier };
  }

  async finish({ callback_url, verifier }: FinishSignIn): Promise<Person> {
    const callback = new URL(callback_url);
    const state = callback.searchParams.get('state') ?? '';
    if (state.split('.')[0] !== derive('state', verifier))
      throw refusal('the answer belongs to another sign-in');
    const checks = {
      pkceCodeVerifier: verifier,
      expectedState: state,
      expectedNonce: derive('nonce', verifier),
    };
    const claims = await this.#readClaims(await this.#discover(), callback, checks).catch(
      (error) => {
        throw toProblem(error);
      },
    );
    const groups = [claims[this.#settings.oidcGroupsClaim]]
      .flat()
      .filter((group) => typeof group === 'string');
    return { subject: claims.sub, name: nameOf(claims, this.#issuer), groups };
  }

  async #readClaims(
    configuration: oidc.Configuration,
    callback: URL,
    checks: oidc.AuthorizationCodeGrantChecks,
  ): Promise<oidc.UserInfoResponse> {
    const tokens = await oidc.authorizationCodeGrant(configuration, callback, checks);
    // With a nonce expected, there is an ID token.
    const claims = tokens.claims() as oidc.UserInfoResponse;
    const isComplete = this.#settings.oidcGroupsClaim in claims;
    if (isComplete || !configuration.serverMetadata().userinfo_endpoint) return claims;
    return {
      ...claims,
      ...(await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub)),
    };
  }

  async #discover(): Promise<oidc.Configuration> {
    const known = this.#discovered;
    if (known && Date.now() - known.atMs < DISCOVERY_KEPT_MS) return known.configuration;
    const { oidcClientId = '', oidcClientSecret } = this.#settings;
    // The settings allow plain HTTP only on loopback.
    const execute = this.#issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [];
    const configuration = await oidc
      .discovery(this.#issuer, oidcClientId, oidcClientSecret, undefined, {
        execute,
        timeout: TIMEOUT_SECONDS,
      })
      .catch((error: Error) => {
        throw unavailable(
          `The provider at TIDEMARK_OIDC_ISSUER cannot be used: ${error.message}`,
          error,
        );
      });
    this.#discovered = { configuration, atMs: Date.now() };
    return configuration;
  }
}
