import { type AttemptOptions, TidemarkClient } from '@tidemark/client';
import {
  describeMissingConnection,
  type LocalConnection,
  readLocalConnection,
} from '../local-connection.ts';
import type { Flags } from './context.ts';
import { usageError } from './failure.ts';

export interface OrgConnection {
  client: TidemarkClient;
  org: string;
}

interface Credentials {
  url: string;
  operatorToken: string;
  /** The local `up`'s organisation and its write token. */
  localOrg?: Pick<LocalConnection, 'org' | 'token'>;
}

async function findCredentials(): Promise<Credentials> {
  const url = process.env.TIDEMARK_URL;
  const token = process.env.TIDEMARK_TOKEN || process.env.OPENWAF_TOKEN;
  if (url && token) return { url, operatorToken: token };

  const local = await readLocalConnection();
  // The local tokens go to the server that wrote them and to no other.
  if (url && (local === null || url.replace(/\/+$/, '') !== local.url)) {
    throw usageError('TIDEMARK_URL is set but TIDEMARK_TOKEN is not.');
  }
  if (local === null) {
    throw usageError(
      'No server to talk to. Set TIDEMARK_URL and TIDEMARK_TOKEN, or start `tidemark up`.\n' +
        describeMissingConnection(),
    );
  }
  if (token) return { url: local.url, operatorToken: token };
  return { url: local.url, operatorToken: local.operator_token, localOrg: local };
}

export async function connectAsOperator(): Promise<TidemarkClient> {
  const { url, operatorToken } = await findCredentials();
  return new TidemarkClient({ url, token: operatorToken });
}

export async function connectToOrg(
  flags: Flags,
  attempt: AttemptOptions = {},
): Promise<OrgConnection> {
  const { url, operatorToken, localOrg } = await findCredentials();
  const named = flags.org ?? (process.env.TIDEMARK_ORG || undefined);
  if (localOrg && (named === undefined || named === localOrg.org)) {
    return { client: new TidemarkClient({ url, token: localOrg.token }), org: localOrg.org };
  }
  const client = new TidemarkClient({ url, token: operatorToken });
  return { client, org: named ?? (await findTokenOrg(client, attempt)) };
}

async function findTokenOrg(client: TidemarkClient, attempt: AttemptOptions): Promise<string> {
  const identity = await client.call('whoami', attempt);
  if (identity.org !== null) return identity.org.id;

  const page = await client.call('listOrgs', { ...attempt, query: { limit: 5 } });
  const [first, second] = page.items;
  if (first === undefined) {
    throw usageError('There is no organisation yet. Create one: tidemark ctl orgs create NAME');
  }
  if (second === undefined) return first.id;
  const names = page.items.map((org) => org.name).join(', ') + (page.next_cursor ? ', …' : '');
  throw usageError(`This is an operator token. Choose with --org or TIDEMARK_ORG: ${names}`);
}
