import { Button, Group, Modal, Stack, TextInput } from '@mantine/core';
import { LIMITS } from '@tidemark/contracts';
import { type MouseEvent, type ReactNode, type SyntheticEvent, useEffect, useState } from 'react';
import classes from './ui.module.css';

/** A double click's second click may land on a button that has only just appeared or come back. */
export function ignoreRepeatedClick(event: MouseEvent): void {
  const isOnButton = event.target instanceof Element && event.target.closest('button');
  if (event.detail <= 1 || !isOnButton) return;
  event.preventDefault();
  event.stopPropagation();
}

export interface DialogProps {
  title: string;
  verb: string;
  /** Default: Cancel. Null for no such button. */
  closeLabel?: string | null;
  isDestructive?: boolean;
  /** A request cannot be called back and its outcome is shown only here, so it cannot be closed meanwhile. */
  isSending?: boolean;
  /** Null disables the button. */
  onSubmit: (() => void) | null;
  onClose(): void;
  onBack?: () => void;
  children: ReactNode;
}

/** A form in a dialog, which is open while it is mounted. */
export function Dialog(props: DialogProps): ReactNode {
  const {
    title,
    verb,
    closeLabel = 'Cancel',
    isSending = false,
    onSubmit,
    onClose,
    onBack,
  } = props;
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    },
    [opener],
  );

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    onSubmit?.();
  }

  return (
    <Modal
      opened
      onClose={onClose}
      closeOnEscape={!isSending}
      closeButtonProps={{ 'aria-label': 'Close', disabled: isSending }}
      // The second click of a double click would close it again.
      closeOnClickOutside={false}
      onClickCapture={ignoreRepeatedClick}
      returnFocus={false}
      title={title}
      transitionProps={{ duration: 0 }}
    >
      <Stack component="form" onSubmit={submit}>
        {props.children}
        <Group justify="end" gap="sm" className={classes.dialogButtons}>
          {onBack && (
            <Button variant="subtle" mr="auto" disabled={isSending} onClick={onBack}>
              Back
            </Button>
          )}
          {closeLabel && (
            <Button variant="default" disabled={isSending} onClick={onClose}>
              {closeLabel}
            </Button>
          )}
          <Button
            type="submit"
            color={props.isDestructive ? 'red.9' : undefined}
            disabled={onSubmit === null}
            loading={isSending}
          >
            {verb}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

export const ReasonInput = TextInput.withProps({
  label: 'Reason (optional)',
  maxLength: LIMITS.reasonLength,
});
