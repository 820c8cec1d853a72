export interface StoreUrl {
  scheme: string;
  username: string | undefined;
  password: string | undefined;
  /** Each `host` or `host:port`. */
  hosts: string[];
  path: string[];
}

const STORE_URL = /^([a-z+]+):\/\/(?:([^:@]*)(?::([^@]*))?@)?([^/@?]+)(\/[^?]*)?$/;

/** Reads `scheme://user:password@host1,host2/path`, which `URL` refuses for its several hosts. */
export function parseStoreUrl(url: string, store: string): StoreUrl {
  const problem = new Error(
    `The ${store} URL must look like scheme://user:password@host:port, with several hosts ` +
      'separated by commas and special characters in the password percent-encoded',
  );
  const [, scheme, username, password, hosts, path = ''] = STORE_URL.exec(url) ?? [];
  if (!scheme || !hosts) throw problem;
  try {
    return {
      scheme,
      username: username ? decodeURIComponent(username) : undefined,
      password: password ? decodeURIComponent(password) : undefined,
      hosts: hosts.split(','),
      path: path.split('/').filter(Boolean).map(decodeURIComponent),
    };
  } catch {
    throw problem;
  }
}

/** The shape of `checkServerIdentity` in node:tls. */
type IdentityCheck = (host: string, certificate: never) => Error | undefined;

export interface NatsOptions {
  servers: string[];
  user?: string;
  pass?: string;
  token?: string;
  tls?: { ca?: string; checkServerIdentity?: IdentityCheck };
}

/** Left to itself, the client checks a server given by its address against the name "localhost". */
function matchingOneOf(addresses: string[], check: IdentityCheck): IdentityCheck {
  const hosts = addresses.map((address) => address.replace(/:\d+$/, '').replace(/^\[|\]$/g, ''));
  return (_host, certificate) => {
    const mismatches = hosts.map((host) => check(host, certificate));
    return mismatches.includes(undefined) ? undefined : mismatches[0];
  };
}

/** The `nats` client ignores credentials in a URL. A user with no password is a token. */
export function natsOptions(url: string, checkIdentity?: IdentityCheck): NatsOptions {
  const { scheme, username, password, hosts } = parseStoreUrl(url, 'NATS');
  if (scheme !== 'nats' && scheme !== 'tls') {
    throw new Error('The NATS URL must start with nats:// or tls://');
  }
  const credentials = password ? { user: username, pass: password } : { token: username };
  const tls = checkIdentity ? { checkServerIdentity: matchingOneOf(hosts, checkIdentity) } : {};
  return { servers: hosts, ...credentials, ...(scheme === 'tls' && { tls }) };
}
