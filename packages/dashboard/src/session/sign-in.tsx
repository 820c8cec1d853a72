import { Button, Checkbox, PasswordInput, Stack, Text } from '@mantine/core';
import { useDocumentTitle, useInputState } from '@mantine/hooks';
import type { ReactNode, SyntheticEvent } from 'react';
import logo from '../shell/logo.svg';
import { Card } from '../ui/panel.tsx';
import { ProviderButton } from './provider.tsx';
import { signIn } from './token.ts';

export function SignIn({ problem }: { problem: string | null }): ReactNode {
  const [token, setToken] = useInputState('');
  const [remember, setRemember] = useInputState(false);
  useDocumentTitle('Sign in · Tidemark');

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    signIn(token.trim(), remember);
  }

  return (
    <Stack component="main" gap={24} maw={420} mx="auto" p="16vh 16px 32px">
      <Stack align="center" gap={6}>
        <img src={logo} alt="" width={44} height={44} />
        <h1>Sign in to Tidemark</h1>
        <Text c="dimmed" size="sm">
          See whether a change has reached every edge node.
        </Text>
      </Stack>
      <Card>
        <ProviderButton remember={remember} />
        <Stack component="form" onSubmit={submit}>
          <PasswordInput
            label="Token"
            description="A read, write or operator token"
            value={token}
            onChange={setToken}
            error={problem}
            errorProps={{ role: 'alert' }}
            autoComplete="off"
            required
            autoFocus
          />
          <Checkbox
            label="Stay signed in on this device"
            checked={remember}
            onChange={setRemember}
          />
          <Button type="submit">Sign in</Button>
        </Stack>
      </Card>
      <Text c="dimmed" size="xs" ta="center">
        Running it locally? <code>tidemark up</code> prints a link that signs in.
      </Text>
    </Stack>
  );
}
