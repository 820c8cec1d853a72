import { VisuallyHidden } from '@mantine/core';
import { TidemarkClient, TidemarkError } from '@tidemark/client';
import { SIGN_IN_PATH } from '@tidemark/contracts';
import { Unplug } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'wouter';
import { AnnouncementsProvider } from '../changes/announcements.tsx';
import { useLoaded } from '../live/use-loaded.ts';
import { Layout } from '../shell/layout.tsx';
import { Loading, Notice, NoticeButton } from '../ui/states.tsx';
import { ProviderAnswer } from './provider.tsx';
import { hasStatus, rightsOf, type Session, SessionContext } from './session.ts';
import { SignIn } from './sign-in.tsx';
import { dropToken, forgetReplacedToken, signOut, useToken } from './token.ts';

const REQUEST_LIMIT_MS = 15_000;
const RETRY_MS = 2000;
/** Far above any token. A server refuses a huge header without saying why. */
const LONGEST_TOKEN = 500;

/** Shows its children only to someone whose token the server knows. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const { token, problem } = useToken();
  const [path] = useLocation();
  if (path === SIGN_IN_PATH) return <ProviderAnswer />;
  if (token === null) return <SignIn problem={problem} />;
  return (
    <Identified key={token} token={token}>
      {children}
    </Identified>
  );
}

function whyUnusable(error: unknown): string | null {
  if (hasStatus(error, 401)) return 'The server does not know this token.';
  if (hasStatus(error, 403)) return 'This token is for nodes. Use a read, write or operator token.';
  return error instanceof TidemarkError && error.code === 'bad_argument' ? error.detail : null;
}

async function openSession(token: string, signal: AbortSignal): Promise<Session | null> {
  if (token.length > LONGEST_TOKEN) {
    dropToken(token, 'That is too long to be a token.');
    return null;
  }
  try {
    const options = { url: location.origin, token, timeoutMs: REQUEST_LIMIT_MS, retries: 1 };
    const client = new TidemarkClient(options);
    const identity = await client.call('whoami', { signal });
    forgetReplacedToken();
    return { client, identity, token, ...rightsOf(identity) };
  } catch (error) {
    const problem = whyUnusable(error);
    if (problem === null) throw error;
    dropToken(token, problem);
    return null;
  }
}

function Identified({ token, children }: { token: string; children: ReactNode }): ReactNode {
  const {
    value: session,
    error,
    reload,
  } = useLoaded(token, [], (signal) => openSession(token, signal));
  useEffect(() => {
    const timer = error && setTimeout(reload, RETRY_MS);
    return () => clearTimeout(timer);
  }, [error, reload]);
  if (session)
    return (
      <SessionContext value={session}>
        <AnnouncementsProvider>{children}</AnnouncementsProvider>
      </SessionContext>
    );
  return (
    <Layout>
      <VisuallyHidden component="h1">Tidemark</VisuallyHidden>
      {error === undefined ? (
        <Loading />
      ) : (
        <Notice icon={Unplug} title="The server does not answer" isAlert>
          This page keeps trying, and comes back by itself.
          <NoticeButton onClick={signOut}>Use another token</NoticeButton>
        </Notice>
      )}
    </Layout>
  );
}
