import { Button, CopyButton, Stack } from '@mantine/core';
import type { TidemarkClient } from '@tidemark/client';
import { type ReactNode, useState } from 'react';
import { useSession } from '../session/session.ts';
import { Dialog, type DialogProps } from '../ui/dialog.tsx';
import classes from '../ui/ui.module.css';
import { SendFailure } from './send-failure.tsx';
import { useSend } from './use-send.ts';

interface SendDialogProps<Result> extends Omit<DialogProps, 'onSubmit' | 'isSending'> {
  /** Follows "The request to". */
  act: string;
  /** Null while the form is not valid. */
  perform: ((client: TidemarkClient) => Promise<Result>) | null;
  /** Default: it closes. */
  onSuccess?: (result: Result) => void;
}

/** A form that sends one request, for what has no diff to review. */
export function SendDialog<Result>({
  act,
  perform,
  onSuccess,
  children,
  ...dialog
}: SendDialogProps<Result>): ReactNode {
  const { client } = useSession();
  const sending = useSend((send: NonNullable<typeof perform>) => send(client), {
    describe: () => act,
    onSuccess: onSuccess ?? dialog.onClose,
  });
  return (
    <Dialog
      {...dialog}
      closeLabel={sending.isUnconfirmed ? 'Leave it' : undefined}
      isSending={sending.isSending}
      onSubmit={perform && (() => sending.send(perform))}
    >
      <SendFailure sending={sending} act={act} />
      {children}
    </Dialog>
  );
}

/** By label. */
type Secrets = Record<string, string | null | undefined>;

/** The same, for a request whose answer has secrets. It shows them until it is closed. */
export function SecretDialog(props: Omit<SendDialogProps<Secrets>, 'onSuccess'>): ReactNode {
  const [secrets, setSecrets] = useState<Secrets>();
  if (!secrets) return <SendDialog {...props} onSuccess={setSecrets} />;
  return (
    <Dialog
      title={props.title}
      verb="Done"
      closeLabel={null}
      onSubmit={props.onClose}
      onClose={props.onClose}
    >
      <p role="status">It is made. Copy this now, since it is shown only this once.</p>
      {Object.entries(secrets).map(
        ([label, secret]) => secret && <Secret key={label} label={label} secret={secret} />,
      )}
    </Dialog>
  );
}

function Secret({ label, secret }: { label: string; secret: string }): ReactNode {
  return (
    <Stack gap={4} align="start" role="group" aria-label={label}>
      <b>{label}</b>
      <code className={classes.chip}>{secret}</code>
      {isSecureContext && (
        <CopyButton value={secret}>
          {({ copied, copy }) => (
            <Button variant="default" size="xs" onClick={copy}>
              {copied ? 'Copied' : 'Copy'}
            </Button>
          )}
        </CopyButton>
      )}
    </Stack>
  );
}
