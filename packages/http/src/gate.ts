import type { IncomingMessage } from 'node:http';
import proxyAddr from '@fastify/proxy-addr';
import type { Route } from '@tidemark/contracts';
import {
  ANONYMOUS,
  basicOrBearerToken,
  bearerToken,
  type Caller,
  checkAccess,
  hashSecret,
  type Settings,
  unknownToken,
} from '@tidemark/runtime';
import { RateLimit } from './limits.ts';

/** Null for a token that is certainly unknown. Throws a 503 when it cannot be checked. */
export type Authenticate = (tokenHash: string) => Promise<Caller | null> | Caller;

/** What every request passes before its body is read, so that a stranger cannot make us buffer one. */
export class Gate {
  readonly #authenticate: Authenticate;
  readonly #requests: RateLimit;
  readonly #failedSignIns: RateLimit;
  readonly #anonymous: RateLimit;
  readonly #isTrustedProxy: ReturnType<typeof proxyAddr.compile>;

  constructor(settings: Settings, authenticate: Authenticate) {
    this.#authenticate = authenticate;
    this.#requests = new RateLimit(
      settings.requestsPerSecond,
      1000,
      'requests a second with this token',
    );
    this.#failedSignIns = new RateLimit(
      settings.failedSignInsPerMinute,
      60_000,
      'failed sign-ins a minute from this address',
    );
    this.#anonymous = new RateLimit(
      settings.failedSignInsPerMinute,
      60_000,
      'requests to sign in a minute from this address',
    );
    this.#isTrustedProxy = proxyAddr.compile(settings.trustedProxies);
  }

  async identify(request: IncomingMessage, { access, takesBasicAuth }: Route): Promise<Caller> {
    if (access === 'anyone') {
      this.#anonymous.count(proxyAddr(request, this.#isTrustedProxy));
      return ANONYMOUS;
    }
    const readToken = takesBasicAuth ? basicOrBearerToken : bearerToken;
    const caller = await this.#authenticate(hashSecret(readToken(request.headers.authorization)));
    if (caller) return caller;
    this.countFailedSignIn(request);
    throw unknownToken();
  }

  /** Good tokens are never refused for this: behind a proxy, all callers share an address. */
  countFailedSignIn(request: IncomingMessage): void {
    this.#failedSignIns.count(proxyAddr(request, this.#isTrustedProxy));
  }

  admit(caller: Caller, route: Pick<Route, 'access' | 'needsWhole'>): void {
    this.#requests.count(caller.id);
    checkAccess(caller, route);
  }
}
