import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { formatNumber } from './format.ts';
import classes from './ui.module.css';
import { DomainName } from './zone-name.tsx';

const FIRST_TAGS = 12;

interface TagsProps {
  names: string[];
  render?: (name: string) => ReactNode;
}

export function Tags({
  names,
  render = (name) => <DomainName name={name} />,
}: TagsProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (names.length === 0) return 'none';
  const shown = isOpen ? names : names.slice(0, FIRST_TAGS);
  return (
    <span className={classes.tags}>
      {shown.map((name) => (
        <span key={name}>{render(name)}</span>
      ))}
      {shown.length < names.length && (
        <Button variant="subtle" size="compact-xs" onClick={() => setOpen(true)}>
          Show {formatNumber(names.length - shown.length)} more
        </Button>
      )}
    </span>
  );
}
