import { type TidemarkClient, TidemarkError } from '@tidemark/client';
import type { Identity } from '@tidemark/contracts';
import { matchesAny, type RecordKey } from '@tidemark/dns';
import { createContext, useContext } from 'react';
import { dropToken } from './token.ts';

export interface Session {
  client: TidemarkClient;
  identity: Identity;
  token: string;
  isOperator: boolean;
  /** The operator, or the fleet-wide reader. */
  seesFleet: boolean;
  /** False also while its organisation is suspended. */
  mayWrite: boolean;
  /** False also for a token that may change only some records. */
  mayConfigure: boolean;
  mayCreateZones: boolean;
  mayChangeSet(key: RecordKey): boolean;
}

export function rightsOf({
  role,
  org,
  records,
}: Identity): Omit<Session, 'client' | 'identity' | 'token'> {
  const mayWrite = role !== 'read' && !org?.suspended;
  const mayConfigure = mayWrite && !records;
  const isWithinLimit = records ? matchesAny(records) : () => true;
  return {
    isOperator: role === 'operator',
    seesFleet: org === null,
    mayWrite,
    mayConfigure,
    mayCreateZones: mayConfigure && (org?.create_zones ?? true),
    mayChangeSet: (key) => mayWrite && isWithinLimit(key),
  };
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (session === null) throw new Error('useSession needs a SessionGate above it');
  return session;
}

/** From Tidemark itself. A proxy's status says nothing of the token or the zone. */
export function hasStatus(error: unknown, status: number): boolean {
  return (
    error instanceof TidemarkError && error.status === status && error.code !== 'unexpected_answer'
  );
}

export function dropIfEnded(token: string, error: unknown): void {
  if (hasStatus(error, 401)) dropToken(token, 'Your token is no longer valid.');
}
