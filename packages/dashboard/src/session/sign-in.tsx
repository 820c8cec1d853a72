import { Button, Checkbox, PasswordInput, Stack, Text } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import logo from '../shell/logo.svg';
import { Panel } from '../ui/panel.tsx';
import classes from './sign-in.module.css';
import { signIn } from './token.ts';

export function SignIn({ problem }: { problem: string | null }): ReactNode {
  const [token, setToken] = useState('');
  const [remember, setRemember] = useState(false);
  useDocumentTitle('Sign in · Tidemark');

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    signIn(token.trim(), remember);
  }

  return (
    <main className={classes.page}>
      <Stack align="center" gap={6}>
        <img src={logo} alt="" width={44} height={44} />
        <h1>Sign in to Tidemark</h1>
        <Text c="dimmed" size="sm">
          See whether a change has reached every edge node.
        </Text>
      </Stack>
      <Panel padded>
        <Stack component="form" onSubmit={submit}>
          <PasswordInput
            label="Token"
            description="A read, write or operator token"
            value={token}
            onChange={(event) => setToken(event.currentTarget.value)}
            error={problem}
            errorProps={{ role: 'alert' }}
            autoComplete="off"
            withAsterisk={false}
            required
            autoFocus
          />
          <Checkbox
            label="Stay signed in on this device"
            radius="sm"
            checked={remember}
            onChange={(event) => setRemember(event.currentTarget.checked)}
          />
          <Button type="submit">Sign in</Button>
        </Stack>
      </Panel>
      <Text c="dimmed" size="xs" ta="center">
        Running it locally? <code>tidemark up</code> prints a link that signs in.
      </Text>
    </main>
  );
}
