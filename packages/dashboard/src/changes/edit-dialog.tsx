import { type ReactNode, useState } from 'react';
import type { ZoneRef } from '../paths.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ChangeDialog } from './change-dialog.tsx';
import type { Plan } from './proposal.ts';

interface EditDialogProps extends ZoneRef {
  title: string;
  /** Null while the form is not valid. */
  plan: Plan | null;
  onClose(): void;
  children: ReactNode;
}

/** A form, and then the review of the change that it describes. */
export function EditDialog({ plan, children, ...dialog }: EditDialogProps): ReactNode {
  const [isReviewing, setReviewing] = useState(false);
  if (isReviewing && plan)
    return <ChangeDialog {...dialog} verb="Apply" plan={plan} onBack={() => setReviewing(false)} />;
  return (
    <Dialog {...dialog} verb="Review" onSubmit={plan && (() => setReviewing(true))}>
      {children}
    </Dialog>
  );
}
