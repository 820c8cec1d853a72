import {
  MutationCache,
  QueryCache,
  QueryClient,
  QueryClientProvider,
  useQuery,
} from '@tanstack/react-query';
import { TidemarkClient, TidemarkError } from '@tidemark/client';
import { type ReactNode, useState } from 'react';
import { Layout } from '../shell/layout.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { hasStatus, type Session, SessionContext, signOutIfTokenEnded } from './session.ts';
import { SignIn } from './sign-in.tsx';
import { signOut, useToken } from './token.ts';

const REQUEST_LIMIT_MS = 15_000;

/** Shows its children only to someone whose token the server knows. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const { token, problem } = useToken();
  if (token === null) return <SignIn problem={problem} />;
  return (
    <Queries key={token}>
      <Identified token={token}>{children}</Identified>
    </Queries>
  );
}

function Queries({ children }: { children: ReactNode }): ReactNode {
  const [queries] = useState(
    () =>
      new QueryClient({
        queryCache: new QueryCache({ onError: signOutIfTokenEnded }),
        mutationCache: new MutationCache({ onError: signOutIfTokenEnded }),
        // The API client does the retrying, and no page shows data cached by an earlier visit.
        defaultOptions: {
          queries: { retry: false, gcTime: 0, networkMode: 'always' },
          mutations: { networkMode: 'always' },
        },
      }),
  );
  return <QueryClientProvider client={queries}>{children}</QueryClientProvider>;
}

function whyUnusable(error: unknown): string | null {
  if (hasStatus(error, 401)) return 'The server does not know this token.';
  if (hasStatus(error, 403)) return 'This token is for nodes. Use a read, write or operator token.';
  return error instanceof TidemarkError && error.code === 'bad_argument' ? error.detail : null;
}

async function openSession(token: string, signal: AbortSignal): Promise<Session | null> {
  try {
    const options = { url: location.origin, token, timeoutMs: REQUEST_LIMIT_MS, retries: 1 };
    const client = new TidemarkClient(options);
    return { client, identity: await client.call('whoami', { signal }) };
  } catch (error) {
    const problem = whyUnusable(error);
    if (problem === null) throw error;
    signOut(problem);
    return null;
  }
}

function Identified({ token, children }: { token: string; children: ReactNode }): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ['session'],
    queryFn: ({ signal }) => openSession(token, signal),
    staleTime: Number.POSITIVE_INFINITY,
  });
  if (data) return <SessionContext value={data}>{children}</SessionContext>;
  return <Layout>{error ? <Failure error={error} onRetry={refetch} /> : <Loading />}</Layout>;
}
