import type { ReactNode } from 'react';
import { nodePath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { TextLink } from '../ui/controls.tsx';

/** Only the operator may see a node's page. */
export function NodeLink({ name, isInText }: { name: string; isInText?: boolean }): ReactNode {
  if (!useSession().isOperator) return name;
  return (
    <TextLink href={nodePath(name)} underline={isInText ? 'always' : 'hover'}>
      {name}
    </TextLink>
  );
}
