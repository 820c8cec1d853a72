import { type Access, listSome, type Org, type Route } from '@tidemark/contracts';
import type { LogIndex, NodeState, TokenState } from '@tidemark/core';
import { notFound, ProblemError } from './problem.ts';

export type Role = Exclude<Access, 'fleet'>;

/** Who is asking and what they may do, whatever proved it. */
export interface Principal extends Pick<TokenState, 'zones' | 'records'> {
  /** Of the token, or of the node that it belongs to. */
  id: string;
  role: Role;
  orgId: string | null;
  /** Known only to config. */
  name?: string;
  org?: Org;
  requestId?: string;
}

/** A principal that a bearer token proved. A long wait checks the token again. */
export interface Caller extends Principal {
  tokenHash: string;
}

/** The caller of a route that needs no token. */
export const ANONYMOUS: Caller = { id: 'anyone', role: 'anyone', orgId: null, tokenHash: '' };

const ROLES_ADMITTED: Record<Role, readonly Role[]> = {
  anyone: ['anyone'],
  operator: ['operator'],
  write: ['write', 'operator'],
  read: ['read', 'write', 'operator'],
  node: ['node'],
  join: ['join'],
};

export function bearerToken(header: string | undefined): string {
  const token = /^bearer +(\S+)$/i.exec(header ?? '')?.[1];
  if (token) return token;
  throw new ProblemError('unauthorized', 'Send a token as "Authorization: Bearer <token>".');
}

/** The user's name is ignored. */
export function basicOrBearerToken(header: string | undefined): string {
  const [, encoded] = /^basic +(\S+)$/i.exec(header ?? '') ?? [];
  if (!encoded) return bearerToken(header);
  const credentials = Buffer.from(encoded, 'base64').toString();
  return credentials.slice(credentials.indexOf(':') + 1);
}

export function unknownToken(): ProblemError {
  return new ProblemError('unauthorized', 'The token is unknown, deleted or expired.');
}

/** The operator, or the reader that belongs to no organisation. */
export function seesFleet({ role, orgId }: Partial<Principal>): boolean {
  return role === 'operator' || (role === 'read' && orgId === null);
}

function whyRefused(caller: Principal, needed: Access): string | null {
  const { role, org } = caller;
  if (needed === 'fleet')
    return seesFleet(caller)
      ? null
      : 'This takes an operator token, or one that reads the whole fleet.';
  const admitted = ROLES_ADMITTED[needed];
  if (!admitted.includes(role))
    return `This takes a token with the role ${admitted.join(' or ')}, not ${role}.`;
  if (needed !== 'write' || !org?.suspended) return null;
  return `The operator has suspended ${org.name}, so its tokens can change nothing.`;
}

export function checkAccess(
  caller: Principal,
  { access, needsWhole }: Pick<Route, 'access' | 'needsWhole'>,
): void {
  const why = whyRefused(caller, access);
  if (why) throw new ProblemError('forbidden', why);
  if (needsWhole && caller.records) throw beyondLimit(caller.records, 'do this');
  if (needsWhole === 'org' && caller.zones) throw beyondLimit(caller.zones, 'do this');
}

/** `act` follows "it cannot". */
export function beyondLimit(limit: string[], act: string): ProblemError {
  const detail = `This token is limited to ${listSome(limit)}, so it cannot ${act}.`;
  return new ProblemError('forbidden', detail);
}

export function canSeeOrg(caller: Partial<Principal>, orgId: string): boolean {
  return seesFleet(caller) || caller.orgId === orgId;
}

export function canSeeZone(caller: Partial<Principal>, name: string): boolean {
  return caller.zones?.includes(name) ?? true;
}

/** A zone beyond the token's limit looks the same as none. */
export function noSuchZone({ zones }: Partial<Principal>, reference: string): ProblemError {
  const error = notFound('zone', reference);
  if (!zones) return error;
  const detail = `${error.message} This token is limited to ${listSome(zones)}.`;
  return new ProblemError('not_found', detail);
}

/** A token or a node, from the log or from its table. */
export type Credential = TokenState | Pick<NodeState, 'kind' | 'id' | 'tokenHash' | 'deleted'>;

/** The one rule for which tokens work. A revoked node's does, so that it can be sent a 410. */
export function callerOf(credential: Credential | undefined, nowMs = Date.now()): Caller | null {
  if (!credential || credential.deleted) return null;
  const { id } = credential;
  if (credential.kind === 'node') {
    return { id, role: 'node', orgId: null, tokenHash: credential.tokenHash };
  }
  const { role, orgId, hash, zones, records, expiresAtMs = Number.POSITIVE_INFINITY } = credential;
  return nowMs < expiresAtMs ? { id, role, orgId, tokenHash: hash, zones, records } : null;
}

export function callerIn(index: LogIndex, tokenHash: string): Caller | null {
  return callerOf(index.nodes.byKey(tokenHash) ?? index.tokens.byKey(tokenHash));
}
