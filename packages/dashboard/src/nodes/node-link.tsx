import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { nodePath } from '../paths.ts';
import { useSession } from '../session/session.ts';

/** Only the operator may see a node's page. */
export function NodeLink({ name, isInText }: { name: string; isInText?: boolean }): ReactNode {
  if (!useSession().isOperator) return name;
  return (
    <Anchor
      component={Link}
      href={nodePath(name)}
      inherit
      underline={isInText ? 'always' : 'hover'}
    >
      {name}
    </Anchor>
  );
}
