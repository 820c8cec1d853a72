import { Button, VisuallyHidden } from '@mantine/core';
import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Notice } from '../ui/states.tsx';

export function NoSuchPage(): ReactNode {
  return (
    <>
      <VisuallyHidden component="h1">Not found</VisuallyHidden>
      <Notice icon={Compass} title="There is no such page">
        <p>Check the address, or start again.</p>
        <Button component={Link} href="/" variant="default">
          Go to the overview
        </Button>
      </Notice>
    </>
  );
}
