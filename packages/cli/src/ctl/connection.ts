import { type AttemptOptions, TidemarkClient, TidemarkError } from '@tidemark/client';
import { BUNDLE_NAME, isId, printable } from '@tidemark/contracts';
import { CommandError } from '../exit.ts';
import {
  describeMissingConnection,
  type LocalConnection,
  readLocalConnection,
} from '../local-connection.ts';
import { isExpired, readSavedLogin, type SavedLogin } from '../login/saved-login.ts';
import type { Flags } from './context.ts';
import { usageError } from './failure.ts';

/** The operator's tokens, and the fleet-wide reader's. */
const FLEET_WIDE_TOKEN = /^tm_(operator|fleet)_/;

export interface OrgConnection {
  client: TidemarkClient;
  org: string;
}

export interface WideConnection {
  client: TidemarkClient;
  /** Null for an operator who names no organisation: the command covers them all. */
  org: string | null;
}

interface Credentials {
  url: string;
  operatorToken: string;
  /** The local `up`'s organisation and its write token. */
  localOrg?: Pick<LocalConnection, 'org' | 'token'>;
}

/** A saved sign-in, if it is for the server that is meant. */
async function findLogin(
  url: string | undefined,
  local: LocalConnection | null,
): Promise<SavedLogin | null> {
  const login = await readSavedLogin();
  if (!login || (url && url.replace(/\/+$/, '') !== login.url)) return null;
  if (isExpired(login) && local && (!url || local.url === login.url)) return null;
  if (isExpired(login))
    throw usageError(`Your sign-in to ${login.url} has expired. Run \`tidemark login\`.`);
  if (url || !local || local.url === login.url) return login;
  // A change that is meant for a trial must not reach production.
  throw usageError(
    `You are signed in to ${login.url}, and \`tidemark up\` runs at ${local.url}. Choose with TIDEMARK_URL.`,
  );
}

async function findCredentials(): Promise<Credentials> {
  const url = process.env.TIDEMARK_URL;
  const token = process.env.TIDEMARK_TOKEN || process.env.OPENWAF_TOKEN;
  if (url && token) return { url, operatorToken: token };

  const local = await readLocalConnection();
  const login = token ? null : await findLogin(url, local);
  if (login) return { url: login.url, operatorToken: login.token };
  // The local tokens go to the server that wrote them and to no other.
  if (url && (local === null || url.replace(/\/+$/, '') !== local.url)) {
    throw usageError(
      'TIDEMARK_URL is set but TIDEMARK_TOKEN is not. Set it, or run `tidemark login`.',
    );
  }
  if (local === null) {
    throw usageError(
      'No server to talk to. Set TIDEMARK_URL and TIDEMARK_TOKEN, run `tidemark login`, or start `tidemark up`.\n' +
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

function namedOrg(flags: Flags): string | undefined {
  return flags.org ?? (process.env.TIDEMARK_ORG || undefined);
}

export async function connectToOrg(
  flags: Flags,
  attempt: AttemptOptions = {},
): Promise<OrgConnection> {
  const { url, operatorToken, localOrg } = await findCredentials();
  const named = namedOrg(flags);
  if (localOrg && (named === undefined || named === localOrg.org)) {
    return { client: new TidemarkClient({ url, token: localOrg.token }), org: localOrg.org };
  }
  const client = new TidemarkClient({ url, token: operatorToken });
  return { client, org: named ?? (await findTokenOrg(client, attempt)) };
}

/** An operator finds a zone in whichever organisation has it, unless --org names one. */
export async function connectToZone(
  flags: Flags,
  zone: string,
  attempt: AttemptOptions = {},
): Promise<OrgConnection> {
  const { url, operatorToken: token, localOrg } = await findCredentials();
  // A bundle's name is unique only in its organisation.
  const isBundleName = BUNDLE_NAME.test(zone.toLowerCase()) && !isId(zone);
  if (flags.org !== undefined || isBundleName || !FLEET_WIDE_TOKEN.test(token))
    return connectToOrg(flags, attempt);

  const client = new TidemarkClient({ url, token });
  try {
    const { org, org_id } = await client.call('getZoneOwner', { ...attempt, params: { zone } });
    const usual = namedOrg(flags) ?? localOrg?.org;
    const isUsual = [org, org_id].includes(usual?.toLowerCase() ?? org);
    if (!isUsual) console.error(printable(`Note: ${zone} belongs to ${org}, not to ${usual}.`));
    return await connectToOrg({ org: isUsual ? (usual ?? org) : org }, attempt);
  } catch (error) {
    if (!(error instanceof TidemarkError) || error.code !== 'not_found') throw error;
    // The command then reports the missing zone in its own way.
    return connectToOrg(flags, attempt).catch((cause: unknown) => {
      throw cause instanceof CommandError
        ? usageError(`${printable(error.detail)} ${cause.message}`)
        : cause;
    });
  }
}

/** TIDEMARK_ORG keeps a change to its organisation too, since scripts rely on that. */
export async function connectToChange(flags: Flags, zone: string): Promise<OrgConnection> {
  const connection = await connectToZone(flags, zone);
  const named = namedOrg(flags);
  if (named === undefined || named === connection.org) return connection;
  throw new CommandError(
    `Nothing was changed, since TIDEMARK_ORG is ${printable(named)}. Add --org ${connection.org}.`,
  );
}

export async function connectWidely(flags: Flags): Promise<WideConnection> {
  const { url, operatorToken: token } = await findCredentials();
  if (namedOrg(flags) || !FLEET_WIDE_TOKEN.test(token)) return connectToOrg(flags);
  return { client: new TidemarkClient({ url, token }), org: null };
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
  throw usageError(
    `This token covers every organisation. Choose with --org or TIDEMARK_ORG: ${names}`,
  );
}
