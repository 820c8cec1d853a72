import { type TidemarkClient, TidemarkError } from '@tidemark/client';
import type { Identity } from '@tidemark/contracts';
import { createContext, useContext } from 'react';
import { dropToken } from './token.ts';

export interface Session {
  client: TidemarkClient;
  identity: Identity;
  token: string;
  isOperator: boolean;
  mayWrite: boolean;
  /** False also for a token that may change only some records. */
  mayConfigure: boolean;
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
