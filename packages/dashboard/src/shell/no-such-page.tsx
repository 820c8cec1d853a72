import { VisuallyHidden } from '@mantine/core';
import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Notice, NoticeButton } from '../ui/states.tsx';

export function NoSuchPage(): ReactNode {
  return (
    <>
      <VisuallyHidden component="h1">Not found</VisuallyHidden>
      <Notice icon={Compass} title="There is no such page">
        Check the address, or start again.
        <NoticeButton component={Link} href="/">
          Go to the overview
        </NoticeButton>
      </Notice>
    </>
  );
}
