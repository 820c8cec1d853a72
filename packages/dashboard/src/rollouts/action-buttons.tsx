import { Button, Group } from '@mantine/core';
import type { Rollout } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { SmallButton } from '../ui/controls.tsx';
import { ignoreRepeatedClick } from '../ui/dialog.tsx';
import type { Actions } from './use-actions.ts';

interface ActionButtonsProps {
  rollout: Rollout;
  actions: Actions;
}

/** Pause and Resume keep their own places, so that neither turns into the other under the pointer. */
export function ActionButtons({ rollout, actions }: ActionButtonsProps): ReactNode {
  const { isSending, request, send, openDialog } = actions;
  const sending = isSending && request?.action;
  const isPaused = rollout.state === 'paused';
  return (
    <Group gap={6} role="group" aria-label="Actions" onClickCapture={ignoreRepeatedClick}>
      <SmallButton
        disabled={isSending || isPaused}
        loading={sending === 'pause'}
        onClick={() => send({ action: 'pause', rollout })}
      >
        Pause
      </SmallButton>
      <SmallButton
        disabled={isSending || !isPaused}
        loading={sending === 'resume'}
        onClick={() => send({ action: 'resume', rollout })}
      >
        Resume
      </SmallButton>
      <SmallButton disabled={isSending} onClick={() => openDialog('promote')}>
        Promote
      </SmallButton>
      <Button color="red.9" size="xs" disabled={isSending} onClick={() => openDialog('abort')}>
        Abort
      </Button>
    </Group>
  );
}
