import { Button, Divider, Text, VisuallyHidden } from '@mantine/core';
import { TidemarkClient } from '@tidemark/client';
import { loopbackPortIn, Name, SIGN_IN_PATH } from '@tidemark/contracts';
import { Lock } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'wouter';
import * as z from 'zod';
import { toError } from '../live/follow.ts';
import { useLoaded } from '../live/use-loaded.ts';
import { Layout } from '../shell/layout.tsx';
import { Loading, Notice, NoticeButton } from '../ui/states.tsx';
import { UserText } from '../ui/user-text.tsx';
import { signIn } from './token.ts';

// Signing in by OpenID Connect. Only the tab that began a sign-in has its verifier, so no link can finish one.

const BEGUN_KEY = 'tidemark.sign-in';
const Begun = z.object({ verifier: z.string(), path: z.string(), remember: z.boolean() });

const client = new TidemarkClient({ url: location.origin, token: null, retries: 0 });

async function begin(remember: boolean): Promise<void> {
  const body = { redirect_uri: location.origin + SIGN_IN_PATH };
  const { url, verifier } = await client.call('startSignIn', { body });
  sessionStorage.setItem(
    BEGUN_KEY,
    JSON.stringify({ verifier, remember, path: location.pathname + location.search }),
  );
  location.assign(url);
}

/** Returns the path at which it was begun, or null if the answer is for the CLI. */
async function finish(): Promise<string | null> {
  const { href, search } = location;
  const port = loopbackPortIn(new URLSearchParams(search).get('state') ?? '');
  if (port) {
    location.replace(`http://127.0.0.1:${port}/${search}`);
    return null;
  }
  const begun = Begun.safeParse(JSON.parse(sessionStorage.getItem(BEGUN_KEY) ?? 'null')).data;
  sessionStorage.removeItem(BEGUN_KEY);
  history.replaceState(null, '', SIGN_IN_PATH);
  if (!begun) throw new Error('This tab did not begin that sign-in, or has finished it already.');
  // A person with roles in several organisations gets the one whose page they asked for.
  const org = Name.safeParse(/^\/orgs\/([^/?]+)/.exec(begun.path)?.[1]).data;
  const body = { callback_url: href, verifier: begun.verifier, org };
  signIn((await client.call('finishSignIn', { body })).token, begun.remember);
  return begun.path;
}

/** A code works once, and React may run an effect twice. */
let finishing: Promise<string | null> | undefined;

export function ProviderAnswer(): ReactNode {
  const [, navigate] = useLocation();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    finishing ??= finish();
    finishing.then(
      (path) => path && navigate(path, { replace: true }),
      (thrown) => setError(toError(thrown)),
    );
  }, [navigate]);
  return (
    <Layout>
      <VisuallyHidden component="h1">Sign in to Tidemark</VisuallyHidden>
      {error ? (
        <Notice icon={Lock} title="You were not signed in" isAlert>
          <UserText text={error.message} />
          <NoticeButton onClick={() => location.replace('/')}>Back to the start</NoticeButton>
        </Notice>
      ) : (
        <Loading />
      )}
    </Layout>
  );
}

/** Shown only if the operator has set a provider up. */
export function ProviderButton({ remember }: { remember: boolean }): ReactNode {
  const methods = useLoaded('', [], (signal) => client.call('getSignIn', { signal }));
  const [error, setError] = useState<Error>();
  if (!methods.value?.oidc) return null;
  return (
    <>
      <Button onClick={() => begin(remember).catch((thrown) => setError(toError(thrown)))}>
        Sign in with your account
      </Button>
      {error && (
        <Text role="alert" size="sm">
          <UserText text={error.message} />
        </Text>
      )}
      <Divider label="or" />
    </>
  );
}
