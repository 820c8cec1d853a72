import type { TidemarkClient } from '@tidemark/client';
import { type IssuedToken, isId, listSome, type Token, TokenRole } from '@tidemark/contracts';
import { CommandError } from '../../exit.ts';
import { collect } from '../collect.ts';
import { connectAsOperator, connectToChange, connectToOrg } from '../connection.ts';
import type { Context, Flags } from '../context.ts';
import { usageError } from '../failure.ts';
import { formatTable, NONE } from '../terminal/table.ts';
import { parseDuration, parseOptional, parseOptionalSeconds, parseWith } from '../values.ts';

const DEFAULT_JOIN_LIFETIME = '24h';

/**
 * A signing token's lines suit `source`, `docker --env-file` and `kubectl --from-env-file`. They have
 * the endpoints, since a tool without them would go to AWS.
 */
async function printIssued(
  { output }: Context,
  token: IssuedToken,
  introduction: string,
): Promise<void> {
  if (!token.secret) return output.secret(token, introduction);
  const { url } = await connectAsOperator();
  output.secret(token, introduction, [
    `AWS_ACCESS_KEY_ID=${token.key_id}`,
    `AWS_SECRET_ACCESS_KEY=${token.secret}`,
    `AWS_ENDPOINT_URL_ROUTE_53=${url}`,
    `AWS_ENDPOINT_URL_STS=${url}`,
    // Any will do, but SDKs need one, and differ in its name.
    'AWS_REGION=us-east-1',
    'AWS_DEFAULT_REGION=us-east-1',
    `TIDEMARK_URL=${url}`,
    `TIDEMARK_TOKEN=${token.token}`,
  ]);
}

export async function createToken(context: Context, name?: string): Promise<void> {
  const { flags } = context;
  const role = parseWith(TokenRole, '--role', flags.role ?? '');
  if (flags.allOrgs && role !== 'read') throw usageError('--all-orgs is only for --role read.');
  const isOfOrg = role === 'write' || (role === 'read' && !flags.allOrgs);
  if (flags.holdUpdates && !flags.signing) throw usageError('--hold-updates needs --signing.');
  const misplaced = (['org', 'zone', 'records', 'signing'] as const).find(
    (flag) => flags[flag] !== undefined,
  );
  if (!isOfOrg && misplaced) {
    throw usageError(
      `A token with --role ${role}${flags.allOrgs ? ' --all-orgs' : ''} belongs to no organisation; leave out --${misplaced}.`,
    );
  }
  const token =
    role === 'join' ? await issueJoinToken(flags, name) : await issue(flags, role, name);
  const expiry = token.expires_at === null ? '' : ` It expires at ${token.expires_at}.`;
  await printIssued(
    context,
    token,
    `Created ${token.role} token ${token.name} (${token.id}).${expiry}`,
  );
}

async function issueJoinToken(flags: Flags, name?: string): Promise<IssuedToken> {
  if (flags.pool === undefined) throw usageError('A join token needs --pool.');
  const expires_in = parseDuration('--expires-in', flags.expiresIn ?? DEFAULT_JOIN_LIFETIME) / 1000;
  const client = await connectAsOperator();
  return client.call('createJoinToken', { body: { name, pool: flags.pool, expires_in } });
}

async function issue(
  flags: Flags,
  role: Exclude<TokenRole, 'join'>,
  name?: string,
): Promise<IssuedToken> {
  if (name === undefined)
    throw usageError('The token needs a name; it is the author of its changes.');
  if (flags.pool !== undefined) throw usageError('--pool is only for --role join.');
  const expires_in = parseOptionalSeconds('--expires-in', flags.expiresIn);
  const client = await connectAsOperator();
  if (role === 'operator')
    return client.call('createOperatorToken', { body: { name, expires_in } });
  if (flags.allOrgs)
    return client.call('createReaderToken', { body: { name, role: 'read', expires_in } });
  const { zone: zones, records, signing } = flags;
  const { org } = await (zones?.[0] ? connectToChange(flags, zones[0]) : connectToOrg(flags));
  const body = { name, role, zones, records, signing, hold_updates: flags.holdUpdates, expires_in };
  return client.call('createOrgToken', { params: { org }, body });
}

export async function listTokens(context: Context): Promise<void> {
  const { flags } = context;
  const role = parseOptional(TokenRole, '--role', flags.role);
  const client = await connectAsOperator();
  const tokens = await readTokens(client, flags);
  const items = tokens.filter((token) => role === undefined || token.role === role);
  await printTokens(context, client, { items }, items);
}

export async function showToken(context: Context, idOrName: string): Promise<void> {
  const client = await connectAsOperator();
  const token = await findToken(client, context.flags, idOrName);
  await printTokens(context, client, token, [token]);
}

export async function rotateToken(context: Context, idOrName: string): Promise<void> {
  const client = await connectAsOperator();
  const { id, org_id } = await findToken(client, context.flags, idOrName);
  const params = { org: org_id ?? '', token: id };
  const token = await client.call(org_id ? 'rotateOrgToken' : 'rotateToken', { params });
  await printIssued(context, token, `Rotated ${token.name}; its old secret no longer works.`);
}

export async function deleteToken({ flags, output }: Context, idOrName: string): Promise<void> {
  const client = await connectAsOperator();
  const token = await findToken(client, flags, idOrName);
  const params = { org: token.org_id ?? '', token: token.id };
  await client.call(token.org_id ? 'deleteOrgToken' : 'deleteToken', { params });
  output.done({ deleted: token.id }, `Deleted token ${token.name}.`);
}

async function readTokens(client: TidemarkClient, flags: Flags): Promise<Token[]> {
  const org = flags.org ?? (await client.call('whoami')).org?.id;
  if (org === undefined) return collect(client.list('listTokens'));
  return collect(client.list('listOrgTokens', { params: { org } }));
}

async function findToken(client: TidemarkClient, flags: Flags, idOrName: string): Promise<Token> {
  const isWanted = (token: Token): boolean =>
    isId(idOrName) ? token.id === idOrName.toLowerCase() : token.name === idOrName;
  const matches = (await readTokens(client, flags)).filter(isWanted);
  const [first] = matches;
  // Not quoted: it may be a secret, pasted by mistake.
  if (first === undefined) throw new CommandError('No token has that id or name.');
  if (matches.length === 1) return first;
  const ids = matches.map((token) => token.id).join(', ');
  throw usageError(`${matches.length} tokens have that name. Give an id: ${ids}`);
}

/** `_acme-challenge/TXT in example.com` */
function describeLimits({ zones, records }: Token, most: number): string {
  const limits = [records, zones].flatMap((list) => (list ? listSome(list, most) : []));
  return limits.join(' in ') || NONE;
}

async function printTokens(
  { output }: Context,
  client: TidemarkClient,
  document: object,
  tokens: Token[],
): Promise<void> {
  if (output.json) return output.addToDocument(document);
  const orgs = await collect(client.list('listOrgs'));
  const orgNames = new Map<string | null, string>(orgs.map((org) => [org.id, org.name]));
  const rows = tokens.map((token) => [
    token.id,
    token.key_id ? `${token.role}, signs as ${token.key_id}` : token.role,
    token.pool ?? orgNames.get(token.org_id),
    describeLimits(token, tokens.length === 1 ? Infinity : 2),
    token.is_expired ? `expired ${token.expires_at}` : token.expires_at,
    token.created_by,
    token.last_used_at,
    token.name,
  ]);
  const headings = ['ID', 'ROLE', 'ORG/POOL', 'LIMITS', 'EXPIRES', 'MADE BY', 'LAST USED', 'NAME'];
  output.print(formatTable(output.colors, headings, rows));
}
