import { SettingsError } from '../settings.ts';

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
  const problem = new SettingsError(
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
