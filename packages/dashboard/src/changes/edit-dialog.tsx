import { type ReactNode, useState } from 'react';
import type { ZoneRef } from '../paths.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ChangeDialog } from './change-dialog.tsx';
import { useChoices } from './choices.tsx';
import type { Plan } from './proposal.ts';

interface EditDialogProps extends ZoneRef {
  title: string;
  /** Default: Apply. */
  verb?: string;
  isDestructive?: boolean;
  /** Null while the form is not valid. */
  plan: Plan | null;
  onClose(): void;
  children: ReactNode;
}

/** A form, and then the review of the change that it describes. */
export function EditDialog({
  plan,
  verb = 'Apply',
  isDestructive,
  children,
  ...dialog
}: EditDialogProps): ReactNode {
  const [isReviewing, setReviewing] = useState(false);
  const choices = useChoices();
  if (isReviewing && plan)
    return (
      <ChangeDialog
        {...dialog}
        {...{ verb, isDestructive, plan, choices }}
        onBack={() => setReviewing(false)}
      />
    );
  return (
    <Dialog {...dialog} verb="Review" onSubmit={plan && (() => setReviewing(true))}>
      {children}
    </Dialog>
  );
}
