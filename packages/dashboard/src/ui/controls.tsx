import { Anchor, type AnchorProps, Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

export const SmallButton = Button.withProps({ variant: 'default', size: 'xs' });

export function TextLink(props: AnchorProps & { href: string; children: ReactNode }): ReactNode {
  return <Anchor component={Link} {...props} />;
}
