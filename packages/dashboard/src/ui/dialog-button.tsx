import { Button, type ButtonProps } from '@mantine/core';
import { type ReactNode, useState } from 'react';

interface DialogButtonProps extends Omit<ButtonProps, 'children'> {
  label: string;
  children(close: () => void): ReactNode;
}

/** Not for a row of a live list, which would take the open dialog with it when it goes. */
export function DialogButton({ label, children, ...button }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && children(() => setOpen(false))}
    </>
  );
}
